#include "cipher/search/classroom.h"

#include "cipher/textbook.h"

#define STEPS_A_TURN 1000000 /* between looks at the progress */

static bool run_metropolis(const Classroom *classroom, Decipherment *solution,
                           const PairMatrix *matrix, Progress *progress, GError **error)
{
    Random random = random_seeded(classroom->seed, 0);
    cipher_key_shuffle(&solution->key, &random);
    g_autoptr(Scorer) scorer = scorer_new(solution->message, matrix);
    Textbook chain = textbook_start(scorer, &solution->key, random);
    progress_begin(progress, "Running the chain");
    for (guint64 done = 0; done < classroom->steps; done += STEPS_A_TURN) {
        if (!progress_update(progress, (double)done / (double)classroom->steps, error))
            return false;
        textbook_run(&chain, scorer, MIN(STEPS_A_TURN, classroom->steps - done));
    }
    solution->key = chain.best_key;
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
    if (!classroom->metropolis)
        frequency_attack(&solution->key, message, counts);
    else if (!run_metropolis(classroom, solution, matrix, progress, error))
        return NULL;
    solution->plaintext = cipher_key_read(&solution->key, message, alphabet, NULL);
    solution->log_score = pair_matrix_score(matrix, message, &solution->key);
    size_t wrong = cipher_key_differences(&solution->key, &searched->key, message);
    if (solution->doubt == DOUBT_NONE && wrong * 10 > message->letter_count) {
        solution->doubt = DOUBT_FOREIGN;
        solution->reason =
            g_strdup_printf("the result does not read like %s; the search does better",
                            language_name(solution->language));
    }
    return g_steal_pointer(&solution);
}
