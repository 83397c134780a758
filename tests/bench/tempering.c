/* How the ladder fares on passages of a book, each with its own key and seed. Prints the runs whose
 * best key has nine letters in ten right after that many proposals; then the median proposals to
 * get there, and the seconds that the pane's pace takes to show it: the 5th, 50th and 95th in a
 * hundred, and how many lie between 10 and 25.
 *
 * Usage: tempering BOOK LANGUAGE|CORPUS CHARACTERS spaces|none|symbols PROPOSALS RUNS [KIND] */
#include "cipher/encipher.h"
#include "cipher/exercise.h"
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
        race_new(scorer_new(ciphertext, truth, matrix, MEMORY_LONGEST), truth, &settings);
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

/* Keywords and orders have 5 to 12 places. */
static Outcome try_kind(Enciphering how, const char *passage, guint64 budget, Random *random)
{
    const Alphabet *alphabet = language_alphabet(how.language);
    g_autoptr(GString) keyword = g_string_new(NULL);
    for (guint left = 5 + random_below(random, 8); left > 0; left--)
        g_string_append_unichar(keyword,
                                alphabet->character[random_below(random, alphabet->count)]);
    how.key = how.kind->format ? keyword->str : NULL;
    g_auto(Enciphered) made = {0};
    g_autoptr(Message) message = encipher_for_attack(&how, passage, &made, NULL);
    if (!message)
        g_error("cannot read back \"%s\"", passage);
    return try_key((Ciphertext){message, how.language}, &made.key, budget, how.seed + 1);
}

static int compare_waits(const void *a, const void *b)
{
    double first = ((const Outcome *)a)->proposals, second = ((const Outcome *)b)->proposals;
    return (first > second) - (first < second);
}

int main(int argc, char **argv)
{
    if (argc != 7 && argc != 8)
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
        Enciphering how = {.kind = argc > 7 ? key_kind_find(argv[7], NULL) : &substitution_kind,
                           .language = language,
                           .spacing = spacing,
                           .seed = run};
        outcomes[run] = try_kind(how, passage, strtoull(argv[5], NULL, 10), &random);
        right += outcomes[run].is_right;
        timely += outcomes[run].seconds >= 10 && outcomes[run].seconds <= 25;
    }
    qsort(outcomes, runs, sizeof *outcomes, compare_waits);
    printf("%u %.0f %.1f %.1f %.1f %u\n", right, outcomes[runs / 2].proposals,
           outcomes[runs / 20].seconds, outcomes[runs / 2].seconds,
           outcomes[runs - 1 - runs / 20].seconds, timely);
    return 0;
}
