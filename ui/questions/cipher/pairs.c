#include "base/argument.h"
#include "base/file.h"
#include "questions/cipher/language.h"

#include <math.h>

#define MAX_READING 10000 /* letters */

static const Parameter parameters[] = {
    OPTION(COUNT, "top", "K", "List the K commonest pairs; 0 lists all", .fallback = "15",
           .max = G_MAXUINT),
    FLAG("matrix", "Print the whole matrix M"),
    OPTION(TEXT, "score", "READING", "Score a reading, factor by factor"),
    OPTION(TEXT, "epsilon", "E", "Add E to every count (0)"),
    OPTION(TEXT, "symbols", "M", "Count the keys of a message with M symbols"),
    FLAG("no-stops", "Leave out the full stop"),
    FLAG("no-spaces", "Leave out the space and the full stop"),
    {0},
};

static PairCounts *count_pairs(Inquiry *inquiry, GError **error)
{
    Spacing spacing = arguments_have(inquiry->arguments, "no-spaces")  ? SPACING_NONE
                      : arguments_have(inquiry->arguments, "no-stops") ? SPACING_KEPT
                                                                       : SPACING_SCRAMBLED;
    g_autoptr(Language) language = NULL;
    if (!language_input(inquiry, &language, error))
        return NULL;
    if (inquiry->operand_count == 0) {
        if (!language && !(language = language_open(shipped_languages[0].code, error)))
            return NULL;
        return g_memdup2(language_pairs(language, spacing), sizeof(PairCounts));
    }
    const char *path = inquiry->operands[0];
    g_autoptr(GBytes) bytes = file_read_text(path, inquiry->encoding, error);
    if (!bytes)
        return NULL;
    const char *text = g_bytes_get_data(bytes, NULL);
    Alphabet alphabet;
    if (language) {
        alphabet = *language_alphabet(language);
    } else if (!alphabet_from_text(text, &alphabet, error)) {
        g_prefix_error(error, "%s: ", file_display_name(path));
        return NULL;
    }
    return pair_counts_of_text(text, &alphabet, spacing);
}

/* Lists the pairs with their entries of M, and returns those. */
static Values *report_pairs(Report *report, const char *key, const PairCounts *counts,
                            const fmpq_t epsilon, const LetterPair *pairs, size_t count)
{
    Values *entries = values_new(count, true);
    for (size_t i = 0; i < count; i++)
        pair_counts_fraction(counts, epsilon, pairs[i].from, pairs[i].to, &entries->exact[i]);
    values_round(entries);
    report_begin_list(report, key, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name =
            g_strconcat(alphabet_name(&counts->alphabet, pairs[i].from).text,
                        alphabet_name(&counts->alphabet, pairs[i].to).text, NULL);
        report_begin_object(report, "", NULL);
        report_text(report, "pair", "xy", name);
        report_count(report, "count", "#xy", pairs[i].count);
        report_count(report, "first_count", "#x", pair_counts_row(counts, pairs[i].from));
        report_value(report, "probability", "M(x,y)", entries, i);
        report_end(report);
    }
    report_end(report);
    return entries;
}

static bool check_reading(const char *reading, const Alphabet *alphabet, GError **error)
{
    if (!g_utf8_validate(reading, -1, NULL) || g_utf8_strlen(reading, -1) > MAX_READING)
        return fail(error, ERROR_INPUT, "--score takes UTF-8 text of at most %d letters.",
                    MAX_READING);
    for (const char *at = reading; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (is_letter(character) && alphabet_find(alphabet, character) == NO_LETTER)
            return fail(
                error, ERROR_INPUT,
                "The reading holds \"%.*s\", which is not in the alphabet; --language gives "
                "a whole one.",
                (int)(g_utf8_next_char(at) - at), at);
    }
    return true;
}

static bool report_score(Inquiry *inquiry, const PairCounts *counts, const fmpq_t epsilon,
                         GError **error)
{
    const char *reading = arguments_text(inquiry->arguments, "score");
    if (!check_reading(reading, &counts->alphabet, error))
        return false;
    g_autoptr(GByteArray) letters = alphabet_spell(&counts->alphabet, reading, counts->spacing);
    if (letters->len < 2)
        return fail(error, ERROR_INPUT, "--score needs a reading of at least two letters.");
    size_t count = letters->len - 1;
    g_autofree LetterPair *pairs = g_new(LetterPair, count);
    for (size_t i = 0; i < count; i++) {
        guint8 from = letters->data[i], to = letters->data[i + 1];
        pairs[i] = (LetterPair){from, to, counts->count[from][to]};
    }
    Report *report = inquiry->report;
    g_autoptr(Values) factors = report_pairs(report, "factors", counts, epsilon, pairs, count);
    g_autoptr(Values) product = values_new(1, true);
    double logarithm = 0;
    fmpq_one(product->exact);
    for (size_t i = 0; i < count; i++) {
        fmpq_mul(product->exact, product->exact, &factors->exact[i]);
        logarithm += log(factors->real[i]);
    }
    values_round(product);
    if (isinf(logarithm))
        progress_notice(inquiry->progress,
                        "One unseen pair makes the score 0; --epsilon 1 smooths the counts.");
    report_value(report, "probability", "P(f)", product, 0);
    report_real(report, "log_probability", "ln P(f)", logarithm);
    return true;
}

static void report_whole_matrix(Report *report, const PairCounts *counts, const fmpq_t epsilon)
{
    guint size = pair_counts_size(counts);
    g_autoptr(Matrix) matrix = matrix_new(size, size, true);
    LetterName letters[ALPHABET_MAX];
    const char *names[ALPHABET_MAX];
    for (guint from = 0; from < size; from++) {
        letters[from] = alphabet_name(&counts->alphabet, from);
        names[from] = letters[from].text;
        for (guint to = 0; to < size; to++)
            pair_counts_fraction(counts, epsilon, from, to,
                                 &matrix->cells->exact[from * size + to]);
    }
    values_round(matrix->cells);
    report_names(report, "states", NULL, names, size);
    report_matrix(report, "matrix", "M", matrix, names, names);
}

static bool report_counts(Inquiry *inquiry, const PairCounts *counts, const fmpq_t epsilon,
                          GError **error)
{
    Report *report = inquiry->report;
    guint letters = alphabet_key_size(&counts->alphabet, counts->spacing);
    guint64 top = arguments_count(inquiry->arguments, "top"), symbols = letters, total = 0;
    if (!argument_count("--symbols", arguments_text(inquiry->arguments, "symbols"), 1, letters,
                        &symbols, error))
        return false;
    g_autoptr(GArray) pairs = pair_counts_ranked(counts);
    g_autoptr(GString) alphabet = g_string_new(NULL);
    for (guint letter = 0; letter < pair_counts_size(counts); letter++) {
        g_string_append(alphabet, alphabet_name(&counts->alphabet, letter).text);
        total += pair_counts_row(counts, letter);
    }
    g_autofree char *keys = cipher_key_space((guint)symbols, letters);
    report_text(report, "alphabet", "alphabet", alphabet->str);
    report_text(report, "keys", "keys", keys);
    report_count(report, "pairs", "pairs", total);
    report_count(report, "distinct", "distinct", pairs->len);
    if (arguments_have(inquiry->arguments, "matrix"))
        report_whole_matrix(report, counts, epsilon);
    else
        values_free(report_pairs(report, "commonest", counts, epsilon, (LetterPair *)pairs->data,
                                 top ? MIN(top, pairs->len) : pairs->len));
    return true;
}

static bool ask(Inquiry *inquiry, GError **error)
{
    g_autoptr(Values) epsilon = values_new(1, true);
    const char *epsilon_text = arguments_text(inquiry->arguments, "epsilon");
    if (epsilon_text &&
        (!number_parse_exact(epsilon_text, strlen(epsilon_text), epsilon->exact, NULL) ||
         fmpq_sgn(epsilon->exact) < 0 || fmpq_height_bits(epsilon->exact) > 64))
        return fail(error, ERROR_USAGE,
                    "--epsilon takes a number of at least 0, with at most 19 digits.");
    g_autofree PairCounts *counts = count_pairs(inquiry, error);
    if (!counts)
        return false;
    return arguments_have(inquiry->arguments, "score")
               ? report_score(inquiry, counts, epsilon->exact, error)
               : report_counts(inquiry, counts, epsilon->exact, error);
}

const Question pairs_question = {
    .name = "pairs",
    .operands = "[TEXT]",
    .summary = "count letter pairs, and score a reading with them",
    .description = "M(x,y) = #xy / #x, counted in TEXT or else in the language (English).\n"
                   "  markovlab pairs --example hus\n"
                   "  markovlab pairs --score seteh\n",
    .max_operands = 1,
    .input = INPUT_FILES,
    .flags = TAKES_ARITHMETIC,
    .parameters = parameters,
    .shared = language_parameters,
    .ask = ask,
};
