#include "support/marking.h"

#include "base/fraction.h"

#include <math.h>
#include <string.h>

#define NO_FOLDING 100000

struct Marking {
    GHashTable *symbols, *matrices;
    GPtrArray *columns;
    Matrix *last; /* the matrix shown last, after any row operations since */
    bool operated;
    const char *text;
};

#define require(marking, condition, place)                                                         \
    do {                                                                                           \
        if (!(condition))                                                                          \
            g_error("%s\n%s fails at: %s", (marking)->text, #condition, place);                    \
    } while (0)

Marking *marking_new(void)
{
    Marking *marking = g_new0(Marking, 1);
    marking->symbols =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)values_free);
    marking->matrices = g_hash_table_new(g_str_hash, g_str_equal);
    marking->columns = g_ptr_array_new();
    return marking;
}

void marking_free(Marking *marking)
{
    g_hash_table_unref(marking->symbols);
    g_hash_table_unref(marking->matrices);
    g_ptr_array_unref(marking->columns);
    matrix_free(marking->last);
    g_free(marking);
}

void marking_know(Marking *marking, const fmpq *value, const char *symbol, ...)
{
    va_list arguments;
    va_start(arguments, symbol);
    Values *kept = values_new(1, true);
    fmpq_set(kept->exact, value);
    g_hash_table_insert(marking->symbols, g_strdup_vprintf(symbol, arguments), kept);
    va_end(arguments);
}

void marking_expect_column(Marking *marking, const Values *values)
{
    g_ptr_array_add(marking->columns, (gpointer)values);
}

void marking_expect_matrix(Marking *marking, const char *name, const Matrix *matrix)
{
    g_hash_table_insert(marking->matrices, (gpointer)name, (gpointer)matrix);
}

static bool skip(const char **text, const char *prefix)
{
    bool found = g_str_has_prefix(*text, prefix);
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* NOLINTBEGIN(misc-no-recursion): brackets nest */
static void read_sum(Marking *marking, const char **text, fmpq *sum);

static void read_factor(Marking *marking, const char **text, fmpq *value)
{
    size_t length = strspn(*text, "0123456789./");
    if (skip(text, "(")) {
        read_sum(marking, text, value);
        require(marking, skip(text, ")"), *text);
    } else if (length) {
        require(marking, number_parse_exact(*text, length, value, NULL), *text);
    } else {
        length = strcspn(*text, "( ");
        length = (*text)[length] == '(' ? strcspn(*text, ")") + 1 : length;
        g_autofree char *symbol = g_strndup(*text, length);
        g_autofree char *plain = g_utf8_normalize(symbol, -1, G_NORMALIZE_NFKC); /* x₂ is x2 */
        const Values *known = g_hash_table_lookup(marking->symbols, plain);
        require(marking, known, symbol);
        fmpq_set(value, known->exact);
    }
    *text += length;
}

static void read_sum(Marking *marking, const char **text, fmpq *sum)
{
    g_auto(Fraction) term = FRACTION(0, 1), factor = FRACTION(0, 1);
    fmpq_zero(sum);
    bool negative = skip(text, "−");
    do {
        read_factor(marking, text, &term);
        for (bool divide; (divide = skip(text, " ÷ ")) || skip(text, "·");) {
            read_factor(marking, text, &factor);
            (divide ? fmpq_div : fmpq_mul)(&term, &term, &factor);
        }
        (negative ? fmpq_sub : fmpq_add)(sum, sum, &term);
    } while ((negative = skip(text, " − ")) || skip(text, " + "));
}
/* NOLINTEND(misc-no-recursion) */

static void check_equation(Marking *marking, const char *line)
{
    if (strstr(line, "ₜ")) /* it holds for any time; the lines for each time follow */
        return;
    g_auto(Fraction) left = FRACTION(0, 1), right = FRACTION(0, 1);
    const char *text = line + strspn(line, " ");
    read_sum(marking, &text, &left);
    do {
        require(marking, skip(&text, " = "), line);
        read_sum(marking, &text, &right);
        require(marking, fmpq_equal(&left, &right), line);
    } while (*text);
}

static void check_table(Marking *marking, char **lines)
{
    for (size_t row = 0; lines[row + 2]; row++) {
        g_auto(GStrv) cells = g_regex_split_simple("  +", g_strchug(lines[row + 2]), 0, 0);
        require(marking, g_strv_length(cells) == marking->columns->len + 1, lines[row + 2]);
        for (guint column = 0; column < marking->columns->len; column++) {
            const Values *expected = marking->columns->pdata[column];
            const char *cell = cells[column + 1];
            if (!isfinite(expected->real[row])) {
                require(marking, g_str_equal(cell, isnan(expected->real[row]) ? "none" : "∞"),
                        cell);
                continue;
            }
            g_auto(Fraction) value = FRACTION(0, 1);
            read_sum(marking, &cell, &value);
            require(marking, fmpq_equal(&value, expected->exact + row), lines[row + 2]);
        }
    }
    g_ptr_array_set_size(marking->columns, 0);
}

static bool is_same(const Matrix *one, const Matrix *other)
{
    bool same = one->rows == other->rows && one->columns == other->columns;
    for (size_t cell = 0; same && cell < one->cells->count; cell++)
        same = fmpq_equal(one->cells->exact + cell, other->cells->exact + cell);
    return same;
}

static void check_matrix(Marking *marking, char **lines)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = NULL;
    size_t rows = 0;
    for (; *lines; lines++) {
        g_auto(GStrv) parts = g_regex_split_simple("[][⎡⎢⎣⎤⎥⎦]", *lines, 0, 0);
        if (strstr(parts[0], " = "))
            name = g_strstrip(g_strndup(parts[0], strcspn(parts[0], "=")));
        if (strstr(parts[1], "─"))
            continue;
        g_auto(GStrv) words = g_regex_split_simple("[ │]+", g_strstrip(parts[1]), 0, 0);
        for (char **word = words; *word; word++)
            g_ptr_array_add(cells, g_strdup(*word));
        rows++;
    }
    require(marking, rows > 0, "a matrix");
    Matrix *matrix = matrix_new(rows, cells->len / rows, true);
    for (size_t cell = 0; cell < matrix->cells->count; cell++)
        read_sum(marking, &(const char *){cells->pdata[cell]}, matrix->cells->exact + cell);
    const Matrix *expected = marking->operated ? marking->last
                             : name            ? g_hash_table_lookup(marking->matrices, name)
                                               : NULL;
    require(marking, !expected || is_same(matrix, expected), name ? name : "a row operation");
    if (name)
        g_hash_table_remove(marking->matrices, name);
    matrix_free(marking->last);
    marking->last = matrix;
    marking->operated = false;
}

/* "Column 2: R₂ ← 9/7·R₂; R₁ ← R₁ + 1/3·R₂." */
static void operate(Marking *marking, char *line)
{
    line[strlen(line) - 1] = '\0';
    g_auto(GStrv) steps = g_strsplit(strchr(line, ':') + 2, "; ", -1);
    Matrix *matrix = marking->last;
    for (char **step = steps; *step; step++) {
        g_autofree char *plain = g_utf8_normalize(*step, -1, G_NORMALIZE_NFKC);
        Values changed = matrix_row(matrix, g_ascii_strtoull(plain + 1, NULL, 10) - 1);
        for (size_t column = 0; column < matrix->columns; column++) {
            for (size_t row = 0; row < matrix->rows; row++)
                marking_know(marking, matrix_row(matrix, row).exact + column, "R%zu", row + 1);
            read_sum(marking, &(const char *){strstr(plain, "← ") + strlen("← ")},
                     changed.exact + column);
        }
    }
    marking->operated = true;
}

void marking_check(Marking *marking, const Working *working)
{
    g_autoptr(GString) text = g_string_new(NULL);
    working_write_text(working, NO_FOLDING, text);
    marking->text = g_strchomp(text->str);
    g_auto(GStrv) paragraphs = g_strsplit(text->str, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_auto(GStrv) lines = g_strsplit(*paragraph, "\n", -1);
        if (g_str_has_prefix(*paragraph, "Column "))
            operate(marking, *paragraph);
        else if (g_str_has_prefix(*paragraph, "  state "))
            check_table(marking, lines);
        else if (strstr(*paragraph, "⎡") || strchr(*paragraph, '['))
            check_matrix(marking, lines);
        else
            for (char **line = lines; *line && **line == ' '; line++)
                check_equation(marking, *line);
    }
    require(marking, marking->columns->len + g_hash_table_size(marking->matrices) == 0, "the end");
}
