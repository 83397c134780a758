#include "format/read/r_vector.h"

#include "format/read/readers.h"

#include <string.h>

#define AFTER_R_VECTOR                                                                             \
    "\\A(?:[\\s);,\\dL]|n(?:row|col)\\s*=|(?:dim|\\.Dim)\\s*=\\s*c\\(|byrow\\s*=\\s*\\w+"          \
    "|" CODE_COMMENT ")*+\\z"

#define R_NAMES                                                                                    \
    "\\s*+(?:([\\w.]++)\\s*+=\\s*+)?(?:NULL|c\\(((?:\"[^\"]*+\"|'[^']*+'|[^()\"':])*+)\\))\\s*+"
#define R_DIMNAMES "(?:dimnames|\\.Dimnames)\\s*=\\s*list\\(" R_NAMES "," R_NAMES "\\)"

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The count after `pattern` in the text, or 0. */
static size_t count_after(const char *pattern, const char *text)
{
    const char *digits = pattern_end(pattern, text, strlen(text));
    return digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
}

/* The names in "a", "b" lie at the odd places of the result. */
static GStrv split_names(const char *list, size_t *count)
{
    GStrv parts = g_regex_split_simple(R_NAME, list, G_REGEX_RAW, 0);
    *count = g_strv_length(parts) / 2;
    return parts;
}

/* Takes dimnames out of the arguments, and gives the label and the list of each side. */
static char *cut_dimnames(const char *arguments, char *side[4])
{
    g_autoptr(GRegex) regex = g_regex_new(R_DIMNAMES, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool found = g_regex_match(regex, arguments, 0, &match);
    for (int i = 0; i < 4; i++) {
        side[i] = found ? g_match_info_fetch(match, i + 1) : NULL;
        side[i] = side[i] ? side[i] : g_strdup("");
    }
    return found ? g_regex_replace_literal(regex, arguments, -1, 0, "", 0, NULL)
                 : g_strdup(arguments);
}

GString *r_fold_vector(GString *vector, const char *rest, bool *headed, GError **error)
{
    g_auto(GStrv) side = g_new0(char *, 5);
    g_autofree char *arguments = cut_dimnames(rest, side);
    size_t named_rows, named_columns;
    g_auto(GStrv) row_names = split_names(side[1], &named_rows);
    g_auto(GStrv) column_names = split_names(side[3], &named_columns);
    g_auto(GStrv) cells = g_strsplit(g_strchomp(vector->str), ",", -1);
    size_t count = g_strv_length(cells), columns = count_after("ncol\\s*=\\s*", arguments);
    size_t rows = count_after("(?:nrow\\s*=|c\\(|\\A\\s*,)\\s*(?=\\d)", arguments);
    if (rows == 0 && columns > 0)
        rows = count / columns;
    if (!matches(AFTER_R_VECTOR, arguments) || rows == 0 || count % rows != 0 ||
        (columns > 0 && columns != count / rows) || (named_rows > 0 && named_rows != rows) ||
        (named_columns > 0 && named_columns != count / rows))
        return fail_null(error, ERROR_INPUT,
                         "Of R's matrix() only the numbers and a matching nrow, ncol, byrow and "
                         "dimnames that are written out are read; save it with write.csv().");
    columns = count / rows;
    bool by_row = matches("byrow\\s*=\\s*T", arguments);
    GString *csv = g_string_new(NULL);
    *headed = named_columns > 0;
    if (*headed && named_rows > 0 && *side[0] && *side[2])
        g_string_append_printf(csv, "%s\\%s", side[0], side[2]);
    for (size_t j = 0; j < named_columns; j++)
        sheet_append_cell(g_string_append(csv, j > 0 || named_rows > 0 ? "," : ""),
                          column_names[2 * j + 1]);
    g_string_append(csv, *headed ? "\n" : "");
    for (size_t i = 0; i < count; i++) {
        if (named_rows > 0 && i % columns == 0) {
            sheet_append_cell(csv, row_names[2 * (i / columns) + 1]);
            g_string_append_c(csv, ',');
        }
        g_string_append(csv, cells[by_row ? i : i % columns * rows + i / columns]);
        g_string_append_c(csv, (i + 1) % columns ? ',' : '\n');
    }
    return csv;
}
