#include "cipher/search/classroom.h"

#include "cipher/kinds/substitution.h"
#include "cipher/sampler.h"

#define STEPS_A_TURN 20000 /* between looks at the progress */

static bool run_chain(const Classroom *classroom, Decipherment *solution, const PairMatrix *matrix,
                      Progress *progress, GError **error)
{
    Ciphertext ciphertext = {solution->message, solution->language};
    bool is_textbook = classroom->method == CLASSROOM_TEXTBOOK;
    GeneralKey key = general_key_of(&solution->key);
    g_autoptr(Scorer) scorer =
        scorer_new(ciphertext, key.kind, matrix, is_textbook ? MEMORY_PAIRS : MEMORY_LONGEST);
    Sampler chain =
        sampler_start(scorer, &key, RULE_METROPOLIS, is_textbook ? 1 : TEMPERATURE_LADDER,
                      random_seeded(classroom->seed, 0));
    progress_begin(progress, "Running the chain");
    for (guint64 done = 0; done < classroom->steps; done += STEPS_A_TURN) {
        if (!progress_update(progress, (double)done / (double)classroom->steps, error))
            return false;
        sampler_run(&chain, scorer, MIN(STEPS_A_TURN, classroom->steps - done));
    }
    solution->key = cipher_key_of(&chain.best_key, ciphertext);
    solution->log_score = chain.best_score;
    solution->evaluations = chain.proposals;
    return true;
}

Decipherment *classroom_solve(const Decipherment *searched, const Classroom *classroom,
                              Progress *progress, GError **error)
{
    const Message *message = searched->message;
    const Alphabet *alphabet = language_alphabet(searched->language);
    const PairCounts *counts = language_pairs(searched->language, message->spacing);
    g_autofree PairMatrix *matrix = pair_matrix_new(counts, PAIRS_DEFAULT_EPSILON);
    g_autoptr(Decipherment) solution = g_new(Decipherment, 1);
    *solution = (Decipherment){.language = language_ref(searched->language),
                               .message = message_ref(message),
                               .key = cipher_key_new(message, alphabet),
                               .evaluations = 1,
                               .doubt = searched->doubt,
                               .reason = g_strdup(searched->reason)};
    if (classroom->locks &&
        !cipher_key_lock(&solution->key, message, alphabet, classroom->locks, error))
        return NULL;
    if (classroom->method == CLASSROOM_FREQUENCY) {
        frequency_attack(&solution->key, message, counts);
        solution->log_score = pair_matrix_score(matrix, message, &solution->key);
    } else if (!run_chain(classroom, solution, matrix, progress, error)) {
        return NULL;
    }
    solution->general = general_key_of(&solution->key);
    solution->plaintext = cipher_key_read(&solution->key, message, alphabet, NULL);
    size_t wrong = cipher_key_differences(&solution->key, &searched->key, message);
    if (solution->doubt == DOUBT_NONE && wrong * 10 > message->letter_count) {
        solution->doubt = DOUBT_FOREIGN;
        solution->reason =
            g_strdup_printf("the result does not read like %s; the search does better",
                            language_name(solution->language));
    }
    return g_steal_pointer(&solution);
}
