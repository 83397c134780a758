#include "cipher/search/classroom.h"

#include "cipher/kinds/plaintext.h"
#include "cipher/kinds/substitution.h"
#include "cipher/sampler.h"

#define STEPS_A_TURN 20000 /* between looks at the progress */

static bool run_chain(const Classroom *classroom, Decipherment *solution, const PairMatrix *matrix,
                      Progress *progress, GError **error)
{
    Ciphertext ciphertext = {solution->message, solution->language};
    bool is_textbook = classroom->method == CLASSROOM_TEXTBOOK;
    g_autoptr(Scorer) scorer = scorer_new(ciphertext, &solution->general, matrix,
                                          is_textbook ? MEMORY_PAIRS : MEMORY_LONGEST);
    Sampler chain =
        sampler_start(scorer, &solution->general, RULE_METROPOLIS,
                      is_textbook ? 1 : TEMPERATURE_LADDER, random_seeded(classroom->seed, 0));
    progress_begin(progress, "Running the chain");
    for (guint64 done = 0; done < classroom->steps; done += STEPS_A_TURN) {
        if (!progress_update(progress, (double)done / (double)classroom->steps, error))
            return false;
        sampler_run(&chain, scorer, MIN(STEPS_A_TURN, classroom->steps - done));
    }
    solution->general = chain.best_key;
    solution->log_score = chain.best_score;
    solution->evaluations = chain.proposals;
    return true;
}

/* Sets the key of a simple substitution to its locks, and to the frequency attack's letters. */
static bool guess_simple_key(const Classroom *classroom, Decipherment *solution,
                             const PairMatrix *matrix, GError **error)
{
    const Alphabet *alphabet = language_alphabet(solution->language);
    solution->key = cipher_key_new(solution->message, alphabet);
    if (classroom->locks &&
        !cipher_key_lock(&solution->key, solution->message, alphabet, classroom->locks, error))
        return false;
    frequency_attack(&solution->key, solution->message, &matrix->counts);
    solution->log_score = pair_matrix_score(matrix, solution->message, &solution->key);
    solution->general = general_key_of(&solution->key);
    return true;
}

Decipherment *classroom_solve(const Decipherment *searched, const Classroom *classroom,
                              Progress *progress, GError **error)
{
    Ciphertext ciphertext = {searched->message, searched->language};
    g_autofree PairMatrix *matrix = pair_matrix_new(
        language_pairs(searched->language, searched->message->spacing), PAIRS_DEFAULT_EPSILON);
    g_autoptr(Decipherment) solution = g_new(Decipherment, 1);
    *solution = (Decipherment){.language = language_ref(searched->language),
                               .message = message_ref(searched->message),
                               .general = searched->general,
                               .evaluations = 1,
                               .doubt = searched->doubt,
                               .reason = g_strdup(searched->reason)};
    GeneralKey *key = &solution->general;
    bool is_simple = key->kind == &substitution_kind &&
                     !(key->reversed && classroom->method == CLASSROOM_TEMPERING);
    if (is_simple && !guess_simple_key(classroom, solution, matrix, error))
        return NULL;
    if (classroom->method != CLASSROOM_FREQUENCY &&
        !run_chain(classroom, solution, matrix, progress, error))
        return NULL;
    if (key->kind == &substitution_kind)
        solution->key = cipher_key_of(key, ciphertext);
    if (!is_simple)
        solution->key_name = key->kind->describe(key, ciphertext);
    solution->plaintext = is_simple ? cipher_key_read(&solution->key, solution->message,
                                                      language_alphabet(solution->language), NULL)
                                    : general_key_plaintext(key, ciphertext, NULL);
    size_t wrong = readings_differ(key, &searched->general, ciphertext);
    if (solution->doubt == DOUBT_NONE && wrong * 10 > solution->message->letter_count) {
        solution->doubt = DOUBT_FOREIGN;
        solution->reason =
            g_strdup_printf("the result does not read like %s; the search does better",
                            language_name(solution->language));
    }
    return g_steal_pointer(&solution);
}
