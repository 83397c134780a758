#include "cli/subcommands.h"

extern const Subcommand analyze_subcommand, stationary_subcommand, step_subcommand, hit_subcommand,
    prob_subcommand, simulate_subcommand, spectrum_subcommand, fundamental_subcommand,
    reward_subcommand, rank_subcommand, new_subcommand, fit_subcommand, metropolis_subcommand,
    lump_subcommand, reverse_subcommand, export_subcommand, multiply_subcommand, power_subcommand,
    train_subcommand, generate_subcommand, predict_subcommand, score_subcommand,
    encipher_subcommand, decode_subcommand, pairs_subcommand, examples_subcommand;

/* In the order of --help: questions on a chain, making one, matrices, texts, ciphers. */
const Subcommand *const subcommands[] = {
    &analyze_subcommand,    &stationary_subcommand,  &step_subcommand,
    &hit_subcommand,        &prob_subcommand,        &simulate_subcommand,
    &spectrum_subcommand,   &fundamental_subcommand, &reward_subcommand,
    &rank_subcommand,       &new_subcommand,         &fit_subcommand,
    &metropolis_subcommand, &lump_subcommand,        &reverse_subcommand,
    &export_subcommand,     &multiply_subcommand,    &power_subcommand,
    &train_subcommand,      &generate_subcommand,    &predict_subcommand,
    &score_subcommand,      &encipher_subcommand,    &decode_subcommand,
    &pairs_subcommand,      &examples_subcommand,    NULL,
};
