#include "cipher/key_chain.h"

#include "chain/make/metropolis.h"

#include <math.h>

#define MAX_KEYS 24
#define LONGEST_NAME 10
#define WIDEST_SPREAD 690 /* of the log-scores: e to minus this is still a normal double */

static guint list_keys(const CipherKey *first, CipherKey keys[MAX_KEYS])
{
    guint count = 1;
    keys[0] = *first;
    for (guint slot = 1; slot < first->symbols; slot++)
        for (guint i = 0, so_far = count; i < so_far; i++)
            for (guint other = 0; other < slot; other++) {
                keys[count] = keys[i];
                cipher_key_swap(&keys[count++], slot, other);
            }
    return count;
}

static char *name_key(const CipherKey *key, const Message *message, const Alphabet *alphabet)
{
    GString *name = g_string_new(NULL);
    bool is_short = message->length <= LONGEST_NAME;
    for (size_t i = 0; i < (is_short ? message->length : key->symbols); i++)
        g_string_append(name,
                        alphabet_name(alphabet, key->plain[is_short ? message->text[i] : i]).text);
    return g_string_free(name, FALSE);
}

static bool are_one_swap_apart(const CipherKey *a, const CipherKey *b)
{
    guint differences = 0;
    for (guint slot = 0; slot < a->symbols; slot++)
        differences += a->plain[slot] != b->plain[slot];
    return differences == 2;
}

/* J: each swap is as likely as any other. */
static Chain *propose_swaps(const CipherKey *keys, guint count, const Message *message,
                            const Alphabet *alphabet, GError **error)
{
    g_autoptr(Draft) draft = draft_new();
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = name_key(&keys[i], message, alphabet);
        if (draft_add_state(draft, name, error) == NO_STATE)
            return NULL;
    }
    guint swaps = message->symbol_count * (message->symbol_count - 1) / 2;
    for (State from = 0; from < count; from++)
        for (State to = 0; to < count; to++)
            if (are_one_swap_apart(&keys[from], &keys[to]))
                draft_set_ratio(draft, from, to, 1, swaps);
    return draft_build(draft, NULL, error);
}

/* P(f), relative to the best key's. */
static Values *weigh(const CipherKey *keys, guint count, const Message *message,
                     const PairMatrix *matrix, GError **error)
{
    g_autoptr(Values) weights = values_new(count, false);
    double best = -(double)INFINITY, worst = (double)INFINITY;
    for (guint i = 0; i < count; i++) {
        weights->real[i] = pair_matrix_score(matrix, message, &keys[i]);
        best = fmax(best, weights->real[i]);
        worst = fmin(worst, weights->real[i]);
    }
    if (isinf(worst))
        return fail_null(error, ERROR_INPUT,
                         "One of the keys has probability 0; smooth the counts.");
    if (best - worst > WIDEST_SPREAD)
        return fail_null(error, ERROR_LIMIT,
                         "The keys' probabilities are too far apart; take a shorter message.");
    for (guint i = 0; i < count; i++)
        weights->real[i] = exp(weights->real[i] - best);
    return g_steal_pointer(&weights);
}

Draft *key_chain_new(const Message *message, const PairMatrix *matrix, const CipherKey *key,
                     GError **error)
{
    if (message->symbol_count < 2 || message->symbol_count > KEY_CHAIN_MAX_SYMBOLS)
        return fail_null(error, ERROR_LIMIT,
                         "The chain over keys is drawn for 2 to %d different symbols, not %u.",
                         KEY_CHAIN_MAX_SYMBOLS, message->symbol_count);
    CipherKey keys[MAX_KEYS];
    guint count = list_keys(key, keys);
    g_autoptr(Values) weights = weigh(keys, count, message, matrix, error);
    g_autoptr(Chain) proposal =
        weights ? propose_swaps(keys, count, message, &matrix->counts.alphabet, error) : NULL;
    Draft *kernel =
        proposal ? metropolis_kernel(proposal, weights, ARITHMETIC_FLOAT, NULL, error) : NULL;
    if (kernel)
        draft_set_title(kernel, "The chain K over keys");
    return kernel;
}
