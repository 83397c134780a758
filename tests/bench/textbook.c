/* Proposals a second of CPU time for the textbook chain, by rule and by the message's length. */
#include "cipher/kinds/substitution.h"
#include "cipher/sampler.h"

#include <stdio.h>
#include <time.h>

#define PROPOSALS 5000000

/* Text drawn from the language's own letter pairs. */
static Message *make_message(const PairMatrix *matrix, size_t length, Random *random)
{
    const PairCounts *counts = &matrix->counts;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint letter = 0, next; length-- > 0; letter = next) {
        double left = random_unit(random);
        for (next = 0; next + 1 < pair_counts_size(counts); next++)
            if ((left -= pair_matrix_probability(matrix, letter, next)) < 0)
                break;
        g_string_append_unichar(text, counts->alphabet.character[next]);
    }
    return message_parse_as(text->str, counts->spacing, NULL);
}

static double millions_a_second(const Scorer *scorer, const GeneralKey *key, Rule rule)
{
    Sampler chain = sampler_start(scorer, key, rule, 1, random_seeded(1, rule));
    clock_t start = clock();
    sampler_run(&chain, scorer, PROPOSALS);
    return (double)chain.proposals / ((double)(clock() - start) / CLOCKS_PER_SEC) / 1e6;
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Language) english = language_open("en", &error);
    if (!english)
        g_error("%s", error->message);
    g_autofree PairMatrix *matrix =
        pair_matrix_new(language_pairs(english, SPACING_KEPT), PAIRS_DEFAULT_EPSILON);
    Random random = random_seeded(1, 0);
    puts("| Characters | Metropolis | Greedy | Fair coin |\n| --- | --- | --- | --- |");
    for (size_t length = 100; length <= 1000000; length *= 10) {
        g_autoptr(Message) message = make_message(matrix, length, &random);
        CipherKey simple = cipher_key_new(message, language_alphabet(english));
        GeneralKey key = general_key_of(&simple);
        g_autoptr(Scorer) scorer =
            scorer_new((Ciphertext){message, english}, &key, matrix, MEMORY_PAIRS);
        printf("| %zu |", length);
        for (Rule rule = RULE_METROPOLIS; rule <= RULE_FAIR_COIN; rule++)
            printf(" %.1f |", millions_a_second(scorer, &key, rule));
        putchar('\n');
    }
    return 0;
}
