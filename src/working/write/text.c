#include "base/display.h"
#include "working/write/fold.h"

#include <string.h>

#define INDENT 2
#define GAP 2
#define GLUE '\1'         /* a blank at which prose is not broken */
#define MAX_GLUED_MATH 44 /* characters of the notation */

static const char script_letters[] = "0123456789+-t";
static const char *const subscripts = "₀₁₂₃₄₅₆₇₈₉₊₋ₜ", *const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵗ";

/* Sets the "_{...}" or "^{...}" at `math`, and gives its end. */
static const char *append_script(GString *out, const char *math)
{
    const char *forms = *math == '_' ? subscripts : superscripts;
    for (math += 2; *math != '}';) {
        gunichar character = display_next(&math);
        const char *known = g_utf8_strchr(script_letters, -1, character == L'−' ? '-' : character);
        if (known)
            character = g_utf8_get_char(g_utf8_offset_to_pointer(forms, known - script_letters));
        g_string_append_unichar(out, character);
    }
    return math + 1;
}

static gunichar plain_form(gunichar character)
{
    switch (character) {
    case '[':
        return '(';
    case ']':
        return ')';
    case L'𝟏': /* few terminal fonts have it */
        return '1';
    default:
        return character;
    }
}

static char *set(const Working *working, const char *notation, bool math)
{
    GString *out = g_string_new(NULL);
    bool glued = false;
    while (*notation) {
        if (*notation == QUOTE_MARK) {
            display_append(out, working_read_quote(working, &notation));
        } else if (math && strchr("_^", *notation)) {
            notation = append_script(out, notation);
        } else if (*notation == '$') {
            math = !math;
            notation++;
            glued =
                math && g_utf8_strlen(notation, (gssize)strcspn(notation, "$")) <= MAX_GLUED_MATH;
        } else {
            gunichar character = display_next(&notation);
            g_string_append_unichar(out, glued && character == ' ' ? GLUE : plain_form(character));
        }
    }
    return g_string_free(out, FALSE);
}

static int measure(const Working *working, const char *notation, bool math)
{
    g_autofree char *text = set(working, notation, math);
    return display_width(text);
}

static void pad(GString *out, int cells)
{
    g_string_append_printf(out, "%*s", MAX(cells, 0), "");
}

/* Flush right in `width` cells. */
static void append_set(const Margins *margins, const char *notation, bool math, int width,
                       GString *out)
{
    g_autofree char *text = set(margins->working, notation, math);
    pad(out, width - display_width(text));
    g_string_append(out, text);
}

/* Writes `text` in lines that fit, broken at blanks where there are any. */
static void write_lines(const Margins *margins, int indent, const char *text, GString *out)
{
    do {
        const char *end = display_prefix_end(text, margins->width + INDENT - indent);
        const char *blank = end;
        while (*end && blank > text && *blank != ' ')
            blank--;
        if (blank > text + strspn(text, " "))
            end = blank;
        pad(out, indent);
        for (; text < end; text++)
            g_string_append_c(out, *text == GLUE ? ' ' : *text);
        while (out->str[out->len - 1] == ' ')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
        text += strspn(text, " ");
    } while (*text);
}

static void write_rule(GString *out, const char *stroke, int cells)
{
    for (int i = 0; i < cells; i++)
        g_string_append(out, stroke);
}

static void write_prose(const Margins *margins, const WorkingPart *part, GString *out)
{
    g_autofree char *text = set(margins->working, part->text, false);
    write_lines(margins, 0, text, out);
    if (part->kind == PART_HEADING) {
        write_rule(out, "─", MIN(display_width(text), margins->width + INDENT));
        g_string_append_c(out, '\n');
    }
}

static void write_equations(const Margins *margins, const WorkingPart *part, GString *out)
{
    g_autoptr(GArray) lines = fold_equations(margins, part);
    int left_width = 0;
    for (guint i = 0; i < lines->len; i++)
        left_width = MAX(left_width,
                         measure(margins->working, g_array_index(lines, FoldedLine, i).left, true));
    for (guint i = 0; i < lines->len; i++) {
        const FoldedLine *line = &g_array_index(lines, FoldedLine, i);
        g_autoptr(GString) text = g_string_new(NULL);
        append_set(margins, line->left, true, left_width, text);
        g_string_append(text, line->equals ? " = " : "     ");
        append_set(margins, line->right, true, 0, text);
        write_lines(margins, INDENT, text->str, out);
    }
}

/* The cells of a matrix's row, or the rule above it. */
static void append_cells(const Margins *margins, const WorkingPart *part, size_t row, bool rule,
                         size_t first, size_t end, GString *out)
{
    for (size_t column = first; column < end; column++) {
        if (column > first && column == part->grid.rule_column)
            g_string_append(out, rule ? "─┼──" : " │  ");
        else if (column > first)
            write_rule(out, rule ? "─" : " ", GAP);
        int width = fold_column_width(margins, part, column);
        if (rule)
            write_rule(out, "─", width);
        else
            append_set(margins, *working_cell(&part->grid, row, column), true, width, out);
    }
}

static void write_matrix(const Margins *margins, const WorkingPart *part, size_t first, size_t end,
                         GString *out)
{
    static const char *const brackets[][2] = {{"⎢", "⎥"}, {"⎡", "⎤"}, {"⎣", "⎦"}, {"[", "]"}};
    g_autofree char *caption = fold_caption(part, first, end);
    if (caption)
        write_lines(margins, INDENT, caption, out);
    size_t rule = part->grid.rule_row, lines = part->grid.rows + (rule > 0);
    for (size_t line = 0; line < lines; line++) {
        g_autoptr(GString) text = g_string_new(NULL);
        bool named = first == 0 && line == (lines - 1) / 2;
        if (part->text) {
            append_set(margins, named ? part->text : "", true,
                       measure(margins->working, part->text, true), text);
            g_string_append(text, named ? " = " : "   ");
        }
        const char *const *pair = brackets[(line == 0) + 2 * (line == lines - 1)];
        g_string_append_printf(text, "%s ", pair[0]);
        append_cells(margins, part, line - (rule && line > rule), rule && line == rule, first, end,
                     text);
        g_string_append_printf(text, " %s", pair[1]);
        write_lines(margins, INDENT, text->str, out);
    }
}

static void write_table(const Margins *margins, const WorkingPart *part, size_t first, size_t end,
                        GString *out)
{
    for (size_t line = 0; line <= part->grid.rows; line++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t column = 0; column < end; column = MAX(column + 1, first)) {
            int width = fold_column_width(margins, part, column);
            const char *cell = *working_cell(&part->grid, line - (line > 1), column);
            if (line == 1)
                write_rule(text, "─", width);
            else
                append_set(margins, cell, false, 0, text);
            pad(text, GAP + (line == 1 ? 0 : width - measure(margins->working, cell, false)));
        }
        write_lines(margins, INDENT, text->str, out);
    }
}

static void write_grid(const Margins *margins, const WorkingPart *part, GString *out)
{
    bool table = part->kind == PART_TABLE;
    for (size_t first = table, end; first < part->grid.columns; first = end) {
        end = fold_columns(margins, part, first);
        (table ? write_table : write_matrix)(margins, part, first, end, out);
        if (end < part->grid.columns)
            g_string_append_c(out, '\n');
    }
}

void working_write_text(const Working *working, int width, GString *out)
{
    Margins margins = {working, MAX(width - INDENT, GAP), GAP, measure};
    for (guint i = 0; i < working->parts->len; i++) {
        const WorkingPart *part = working->parts->pdata[i];
        if (i > 0)
            g_string_append_c(out, '\n');
        if (part->kind == PART_HEADING || part->kind == PART_PROSE)
            write_prose(&margins, part, out);
        else if (part->kind == PART_EQUATIONS)
            write_equations(&margins, part, out);
        else
            write_grid(&margins, part, out);
    }
}
