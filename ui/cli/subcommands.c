/* The list of subcommands, relisted from the folder. */
#include "cli/subcommands.h"

extern const Subcommand analyze_subcommand;
extern const Subcommand decode_subcommand;
extern const Subcommand encipher_subcommand;
extern const Subcommand examples_subcommand;
extern const Subcommand export_subcommand;
extern const Subcommand fit_subcommand;
extern const Subcommand fundamental_subcommand;
extern const Subcommand generate_subcommand;
extern const Subcommand hit_subcommand;
extern const Subcommand lump_subcommand;
extern const Subcommand metropolis_subcommand;
extern const Subcommand multiply_subcommand;
extern const Subcommand new_subcommand;
extern const Subcommand pairs_subcommand;
extern const Subcommand power_subcommand;
extern const Subcommand predict_subcommand;
extern const Subcommand prob_subcommand;
extern const Subcommand rank_subcommand;
extern const Subcommand reverse_subcommand;
extern const Subcommand reward_subcommand;
extern const Subcommand score_subcommand;
extern const Subcommand simulate_subcommand;
extern const Subcommand spectrum_subcommand;
extern const Subcommand stationary_subcommand;
extern const Subcommand step_subcommand;
extern const Subcommand train_subcommand;

// clang-format off
const Subcommand *const subcommands[] = {
    &analyze_subcommand,
    &decode_subcommand,
    &encipher_subcommand,
    &examples_subcommand,
    &export_subcommand,
    &fit_subcommand,
    &fundamental_subcommand,
    &generate_subcommand,
    &hit_subcommand,
    &lump_subcommand,
    &metropolis_subcommand,
    &multiply_subcommand,
    &new_subcommand,
    &pairs_subcommand,
    &power_subcommand,
    &predict_subcommand,
    &prob_subcommand,
    &rank_subcommand,
    &reverse_subcommand,
    &reward_subcommand,
    &score_subcommand,
    &simulate_subcommand,
    &spectrum_subcommand,
    &stationary_subcommand,
    &step_subcommand,
    &train_subcommand,
    NULL,
};
// clang-format on
