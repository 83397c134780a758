/* How the ladder fares on passages of a book, each with its own key and seed. Prints the runs whose
 * best key has nine letters in ten right after that many proposals; then the median proposals to
 * get there, and the seconds that the pane's pace takes to show it: the 5th, 50th and 95th in a
 * hundred, and how many lie between 10 and 25.
 *
 * Usage: tempering BOOK LANGUAGE|CORPUS CHARACTERS spaces|none|symbols PROPOSALS RUNS */
#include "cipher/encipher.h"
#include "cipher/kinds/substitution.h"
#include "cipher/race.h"

#include <stdio.h>
#include <stdlib.h>

#define FRAME 0.2 /* seconds */
#define LONGEST_WAIT 40

typedef struct {
    bool is_right;
    double proposals, seconds; /* infinite if it never was readable */
} Outcome;

static char *read_book(const char *path)
{
    char *text;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return text;
}

static Language *find_language(const char *name)
{
    if (language_find(name, NULL))
        return language_open(name, NULL);
    g_autofree char *corpus = read_book(name);
    return language_learn(name, corpus, NULL, NULL);
}

/* It starts at a word, and may end inside one. */
static char *cut_passage(const GByteArray *book, const Alphabet *alphabet, Spacing spacing,
                         guint length, Random *random)
{
    guint start = 1 + random_below(random, book->len - length - 100);
    while (spacing != SPACING_NONE && book->data[start - 1] != alphabet_space(alphabet))
        start++;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < length; i++)
        g_string_append_unichar(text, alphabet->character[book->data[start + i]]);
    return g_string_free(text, FALSE);
}

static bool is_readable(const GeneralKey *key, const GeneralKey *truth, Ciphertext ciphertext)
{
    return readings_differ(key, truth, ciphertext) * 10 <= ciphertext.message->letter_count;
}

static Outcome try_key(Ciphertext ciphertext, const GeneralKey *truth, guint64 budget, guint64 seed)
{
    g_autofree PairMatrix *matrix = pair_matrix_new(
        language_pairs(ciphertext.language, ciphertext.message->spacing), PAIRS_DEFAULT_EPSILON);
    RaceSettings settings = {RULE_METROPOLIS, TEMPERATURE_LADDER, 1, seed};
    g_autoptr(Race) race =
        race_new(scorer_new(ciphertext, truth->kind, matrix, MEMORY_LONGEST), truth, &settings);
    const Standing *now = race_standing(race);
    Sampler whole = now->runner[0];
    sampler_run(&whole, race_scorer(race), budget);
    Outcome outcome = {is_readable(&whole.best_key, truth, ciphertext), INFINITY, INFINITY};
    for (double seconds = 0; seconds < LONGEST_WAIT && !now->ending;) {
        guint pace = race_pace(race), proposals = (guint)MAX(1, pace * FRAME);
        race_advance(race, proposals);
        seconds += (double)proposals / pace;
        if (is_readable(&now->runner[0].rung[0].key, truth, ciphertext))
            return (Outcome){outcome.is_right, (double)now->time, seconds};
    }
    return outcome;
}

static int compare_waits(const void *a, const void *b)
{
    double first = ((const Outcome *)a)->proposals, second = ((const Outcome *)b)->proposals;
    return (first > second) - (first < second);
}

int main(int argc, char **argv)
{
    if (argc != 7)
        g_error("see the usage in " __FILE__);
    g_autoptr(Language) language = find_language(argv[2]);
    const Alphabet *alphabet = language_alphabet(language);
    Spacing spacing = g_str_equal(argv[4], "spaces") ? SPACING_KEPT
                      : g_str_equal(argv[4], "none") ? SPACING_NONE
                                                     : SPACING_SCRAMBLED;
    guint length = (guint)strtoul(argv[3], NULL, 10), runs = (guint)strtoul(argv[6], NULL, 10);
    g_autofree char *text = read_book(argv[1]);
    g_autoptr(GByteArray) book = alphabet_spell(alphabet, text, spacing);
    g_autofree Outcome *outcomes = g_new(Outcome, runs);
    guint right = 0, timely = 0;
    for (guint run = 0; run < runs; run++) {
        Random random = random_seeded(run, length);
        g_autofree char *passage = cut_passage(book, alphabet, spacing, length, &random);
        Substitution substitution = substitution_random(alphabet, spacing, &random);
        g_autofree char *hidden = substitution_apply(&substitution, passage, 0, NULL, NULL);
        g_autoptr(Message) message = message_parse_as(hidden, spacing, NULL);
        CipherKey simple;
        if (!substitution_key(&substitution, message, &simple))
            g_error("cannot read back \"%s\"", passage);
        GeneralKey truth = general_key_of(&simple);
        outcomes[run] =
            try_key((Ciphertext){message, language}, &truth, strtoull(argv[5], NULL, 10), run);
        right += outcomes[run].is_right;
        timely += outcomes[run].seconds >= 10 && outcomes[run].seconds <= 25;
    }
    qsort(outcomes, runs, sizeof *outcomes, compare_waits);
    printf("%u %.0f %.1f %.1f %.1f %u\n", right, outcomes[runs / 2].proposals,
           outcomes[runs / 20].seconds, outcomes[runs / 2].seconds,
           outcomes[runs - 1 - runs / 20].seconds, timely);
    return 0;
}
