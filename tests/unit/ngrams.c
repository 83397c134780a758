#include "text/ngrams.h"
#include "base/random.h"

#include <string.h>

typedef struct {
    const Ngrams *ngrams;
    const Token *tokens;
    size_t length;
    unsigned depth;
    size_t occurrences;
} Check;

static void check_gram(const Token *tokens, GramId id, void *data)
{
    Check *check = data;
    const Gram *gram = &check->ngrams->grams[id];
    size_t size = check->depth * sizeof *tokens, count = 0;
    for (size_t i = 0; i + check->depth <= check->length; i++)
        count += memcmp(check->tokens + i, tokens, size) == 0;
    g_assert_cmpuint(gram->count, ==, count);
    for (uint32_t i = 0; i < gram->count; i++)
        g_assert_cmpint(
            memcmp(check->tokens + check->ngrams->positions[gram->first + i], tokens, size), ==, 0);
    g_assert_cmpuint(ngrams_find(check->ngrams, tokens, check->depth), ==, id);
    g_assert_cmpuint(ngrams_find(check->ngrams, tokens + 1, check->depth - 1), ==, gram->shorter);
    check->occurrences += count;
}

static void test_against_brute_force(void)
{
    for (unsigned seed = 0; seed < 36; seed++) {
        Random random = random_seeded(seed, 0);
        Token tokens[600];
        size_t length = 0, expected[NGRAMS_MAX_ORDER + 2] = {0};
        while (length < 550) {
            size_t begin = length;
            tokens[length++] = TOKEN_START;
            for (uint32_t i = random_below(&random, 14); i > 0; i--)
                tokens[length++] = TOKEN_FIRST + random_below(&random, 3) * (seed % 4 ? 1 : 40000);
            if (seed % 2)
                tokens[length++] = TOKEN_END;
            for (size_t n = 1; n <= MIN(length - begin, NGRAMS_MAX_ORDER + 1); n++)
                expected[n] += length - begin - n + 1;
        }
        g_autoptr(Ngrams) ngrams = ngrams_count(tokens, length, seed % 9, NULL, NULL);
        for (unsigned depth = 1; depth <= ngrams->order + 1; depth++) {
            Check check = {ngrams, tokens, length, depth, 0};
            ngrams_visit(ngrams, depth, check_gram, &check);
            g_assert_cmpuint(check.occurrences, ==, expected[depth]);
        }
    }
}

static void test_nothing(void)
{
    g_autoptr(Ngrams) ngrams = ngrams_count(NULL, 0, 2, NULL, NULL);
    g_assert_cmpuint(ngrams_followed(ngrams, GRAM_ROOT), ==, 0);
    g_assert_cmpuint(ngrams_child(ngrams, GRAM_ROOT, TOKEN_FIRST), ==, GRAM_NONE);
}

static void test_cancel(void)
{
    g_autoptr(Progress) progress = progress_new();
    g_autoptr(GError) error = NULL;
    progress_cancel(progress);
    g_assert_null(ngrams_count((Token[]){TOKEN_START, TOKEN_FIRST}, 2, 1, progress, &error));
    g_assert_error(error, MARKOV_ERROR, ERROR_CANCELLED);
}

static void test_vocabulary(void)
{
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    for (Token i = 0; i < 2000; i++) {
        g_autofree char *word = g_strdup_printf("%u", i % 1000);
        Token token = vocabulary_add(vocabulary, word, strlen(word));
        g_assert_cmpuint(token, ==, TOKEN_FIRST + i % 1000);
        g_assert_cmpstr(vocabulary_text(vocabulary, token), ==, word);
    }
    g_assert_cmpuint(vocabulary_find(vocabulary, "</s>", 4), ==, TOKEN_UNKNOWN);
    g_assert_cmpuint(vocabulary_find(vocabulary, "123", 2), ==, TOKEN_FIRST + 12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/ngrams/against-brute-force", test_against_brute_force);
    g_test_add_func("/ngrams/nothing", test_nothing);
    g_test_add_func("/ngrams/cancel", test_cancel);
    g_test_add_func("/ngrams/vocabulary", test_vocabulary);
    return g_test_run();
}
