#include "format/read_sequences.h"

#include "base/argument.h"
#include "base/file.h"
#include "chain/make/fit/series.h"
#include "format/read_column.h"

#include <string.h>

#define MANY_NUMBERS 20

static bool is_numeric(const SequenceOptions *options)
{
    return options->bins || options->cuts || options->changes || options->flat;
}

static bool check_options(const SequenceOptions *options, GError **error)
{
    if (!!options->bins + !!options->cuts + (options->changes || options->flat) > 1)
        return fail(error, ERROR_USAGE, "Choose one of --bins, --cuts and --changes.");
    if (options->by && !options->column)
        return fail(error, ERROR_USAGE, "--by needs --column, to say which column to fit.");
    if (options->column && (options->letters || options->join))
        return fail(error, ERROR_USAGE, "--letters and --join are for lines, not for --column.");
    return true;
}

static bool is_blank(const char *at)
{
    return (guchar)*at < 0x80 ? *at == ' ' || (*at >= '\t' && *at <= '\r')
                              : g_unichar_isspace(g_utf8_get_char(at));
}

static const char *symbol_end(const char *at, const char *end, bool letters)
{
    do
        at = g_utf8_next_char(at);
    while (at < end && (letters ? g_unichar_ismark(g_utf8_get_char(at)) : !is_blank(at)));
    return at;
}

static bool read_lines(const char *text, size_t length, const SequenceOptions *options,
                       Sequences *sequences, GArray *lines, Progress *progress, GError **error)
{
    size_t line = 1;
    for (const char *at = text, *end = text + length; at < end;) {
        if (is_blank(at)) {
            bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
            line += ends_line;
            if (ends_line && !options->join)
                sequences_break(sequences);
            at = g_utf8_next_char(at);
            continue;
        }
        const char *after = symbol_end(at, end, options->letters);
        Token token = vocabulary_add(sequences->vocabulary, at, (size_t)(after - at));
        if (token == lines->len)
            g_array_append_val(lines, line);
        sequences_add(sequences, token);
        if (sequences->tokens->len % 65536 == 0 &&
            !progress_update(progress, (double)(at - text) / (double)length, error))
            return false;
        at = after;
    }
    return true;
}

/* Whether the mark at `at` is followed by exactly three digits. */
static bool opens_thousand(const char *at)
{
    return strspn(at + 1, "0123456789") == 3;
}

/* Reads amounts as exported: "$1,234.50", "1.234,50 €", "1 234,5". With `point_is_decimal`, some
 * number of the column has shown that, so "1,234" is over a thousand. */
static bool parse_amount(const char *text, bool point_is_decimal, double *value)
{
    const char *comma = strrchr(text, ','), *point = strrchr(text, '.');
    char grouping = '\0';
    if (comma && point)
        grouping = comma < point ? ',' : '.';
    else if (comma && (point_is_decimal || comma != strchr(text, ',')))
        grouping = ',';
    char plain[128];
    size_t length = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if ((*at == grouping && opens_thousand(at)) || is_blank(at) ||
            g_unichar_type(character) == G_UNICODE_CURRENCY_SYMBOL)
            continue;
        if (length + 6 > sizeof plain)
            return false;
        length += (size_t)g_unichar_to_utf8(character, plain + length);
    }
    plain[length] = '\0';
    return number_parse(plain, length, value, NULL);
}

/* The number that each token stands for. */
static double *parse_tokens(const Vocabulary *vocabulary, const GArray *lines, GError **error)
{
    Token limit = vocabulary_limit(vocabulary);
    bool point_is_decimal = true; /* unless a comma is seen to be */
    for (Token token = TOKEN_FIRST; token < limit; token++) {
        const char *text = vocabulary_text(vocabulary, token), *comma = strrchr(text, ',');
        point_is_decimal &= !comma || (opens_thousand(comma) && !g_str_has_prefix(text, "0,"));
    }
    g_autofree double *value = g_new0(double, limit);
    for (Token token = TOKEN_FIRST; token < limit; token++)
        if (!parse_amount(vocabulary_text(vocabulary, token), point_is_decimal, value + token))
            return fail_null(error, ERROR_INPUT,
                             "line %zu: \"%s\" is not a number, which bins and changes need; in a "
                             "table, choose the numbers with --column.",
                             g_array_index(lines, size_t, token),
                             vocabulary_text(vocabulary, token));
    return g_steal_pointer(&value);
}

static GArray *parse_cuts(const char *text, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, strchr(text, ';') ? ";" : ",", -1);
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(double));
    bool valid = *items && g_strv_length(items) < SERIES_MAX_BINS;
    for (char **item = items; *item && valid; item++) {
        double cut = 0;
        g_strstrip(*item);
        valid = number_parse(*item, strlen(*item), &cut, NULL) &&
                (cuts->len == 0 || cut > g_array_index(cuts, double, cuts->len - 1));
        g_array_append_val(cuts, cut);
    }
    if (!valid)
        return fail_null(error, ERROR_USAGE, "--cuts must be 1 to %d rising numbers, such as 0,10.",
                         SERIES_MAX_BINS - 1);
    return g_steal_pointer(&cuts);
}

static Sequences *name_numbers(const Sequences *series, const GArray *lines,
                               const SequenceOptions *options, Progress *progress, GError **error)
{
    guint64 bins = 0;
    Flat flat = {0, options->flat && strchr(options->flat, '%')};
    if (!argument_count("--bins", options->bins, 2, SERIES_MAX_BINS, &bins, error) ||
        !argument_real("--flat", options->flat, 0, 1e300, &flat.size, error))
        return NULL;
    g_autofree double *value = parse_tokens(series->vocabulary, lines, error);
    if (!value)
        return NULL;
    if (!options->bins && !options->cuts) {
        if (sequences_symbol_count(series) == series->count)
            return fail_null(error, ERROR_INPUT, "A change needs two numbers in a row.");
        return series_changes(series, value, flat);
    }
    g_autoptr(GArray) cuts =
        bins ? series_even_cuts(series, value, bins) : parse_cuts(options->cuts, error);
    if (!cuts)
        return NULL;
    if (cuts->len == 0)
        return fail_null(error, ERROR_INPUT, "All the numbers are the same, so they fill one bin.");
    if (cuts->len + 1 < bins)
        progress_notice(progress, "The numbers are too much alike for more than %u bins.",
                        cuts->len + 1);
    return series_in_bins(series, value, cuts);
}

/* Says so if the symbols look like measurements, of which few ever repeat. */
static void notice_measurements(const Sequences *sequences, const GArray *lines, Progress *progress)
{
    size_t kinds = vocabulary_limit(sequences->vocabulary) - TOKEN_FIRST;
    if (kinds < MANY_NUMBERS || 4 * kinds < sequences_symbol_count(sequences))
        return;
    g_autofree double *value = parse_tokens(sequences->vocabulary, lines, NULL);
    if (value)
        progress_notice(progress,
                        "Each of %s different numbers is a state; --bins N or --changes makes few.",
                        number_grouped(kinds).text);
}

Sequences *read_sequences_text(const char *text, size_t length, const SequenceOptions *options,
                               Progress *progress, GError **error)
{
    g_autoptr(Sequences) sequences = sequences_new();
    g_autoptr(GArray) lines = g_array_new(FALSE, TRUE, sizeof(size_t));
    g_array_set_size(lines, TOKEN_FIRST);
    progress_begin(progress, "Reading the data");
    if (!check_options(options, error) ||
        !(options->column ? read_column(text, length, options->column, options->by, sequences,
                                        lines, progress, error)
                          : read_lines(text, length, options, sequences, lines, progress, error)))
        return NULL;
    if (sequences->count == 0)
        return fail_null(error, ERROR_INPUT, "There is no data to fit.");

    bool one_a_line = !options->column && sequences->count > 1 &&
                      sequences_symbol_count(sequences) == sequences->count;
    if (one_a_line && is_numeric(options) && !options->join) {
        SequenceOptions joined = *options;
        joined.join = true;
        g_clear_pointer(&sequences, sequences_free);
        sequences = sequences_new();
        if (!read_lines(text, length, &joined, sequences, lines, progress, error))
            return NULL;
    }
    if (is_numeric(options))
        return name_numbers(sequences, lines, options, progress, error);
    if (one_a_line)
        progress_notice(progress, "Each line has one symbol, so no step was seen; --join reads "
                                  "them as one sequence, and --letters splits them.");
    notice_measurements(sequences, lines, progress);
    return g_steal_pointer(&sequences);
}

Sequences *read_sequences(const char *path, const char *encoding, const SequenceOptions *options,
                          Progress *progress, GError **error)
{
    g_autoptr(GBytes) bytes =
        check_options(options, error) ? file_read_text(path, encoding, error) : NULL;
    if (!bytes)
        return NULL;
    size_t length;
    const char *text = g_bytes_get_data(bytes, &length);
    text = length ? text : "";
    size_t first_line = strcspn(text, "\r\n");
    if (!options->column && g_str_has_suffix(path, ".csv") && strcspn(text, ",;") < first_line) {
        g_autofree char *headings = g_utf8_make_valid(text, (gssize)MIN(first_line, 100));
        return fail_null(error, ERROR_INPUT, "%s: Say which column to fit with --column: %s",
                         file_display_name(path), headings);
    }
    Sequences *sequences = read_sequences_text(text, length, options, progress, error);
    if (!sequences && error && (*error)->code == ERROR_INPUT)
        g_prefix_error(error, "%s: ", file_display_name(path));
    return sequences;
}
