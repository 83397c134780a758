/* The list of subcommands, relisted from the folder. */
#include "cli/subcommands.h"

extern const Subcommand analyze_subcommand;
extern const Subcommand decode_subcommand;
extern const Subcommand encipher_subcommand;
extern const Subcommand examples_subcommand;
extern const Subcommand export_subcommand;
extern const Subcommand fundamental_subcommand;
extern const Subcommand generate_subcommand;
extern const Subcommand hit_subcommand;
extern const Subcommand pairs_subcommand;
extern const Subcommand predict_subcommand;
extern const Subcommand score_subcommand;
extern const Subcommand stationary_subcommand;
extern const Subcommand train_subcommand;

// clang-format off
const Subcommand *const subcommands[] = {
    &analyze_subcommand,
    &decode_subcommand,
    &encipher_subcommand,
    &examples_subcommand,
    &export_subcommand,
    &fundamental_subcommand,
    &generate_subcommand,
    &hit_subcommand,
    &pairs_subcommand,
    &predict_subcommand,
    &score_subcommand,
    &stationary_subcommand,
    &train_subcommand,
    NULL,
};
// clang-format on
