#include "base/display.h"
#include "format/write/tex.h"
#include "working/write/tex_math.h"

#include <string.h>

#define MAX_UNBROKEN 300  /* the width of a word */
#define MAX_TABLE_ROWS 20 /* since a tabular cannot break across pages */

static void append_label(GString *out, const char *text)
{
    tex_append_text(g_string_append(out, "\\mbox{"), text);
    g_string_append_c(out, '}');
}

/* A long name may have no blank at which TeX could break it. */
static void append_words(GString *out, const char *text)
{
    while (*text) {
        const char *end = text;
        for (int word = 0; *end && word < MAX_UNBROKEN;) {
            gunichar letter = display_next(&end);
            word = letter == ' ' ? 0 : word + tex_letter_width(letter);
        }
        g_autofree char *piece = g_strndup(text, (size_t)(end - text));
        tex_append_text(out, piece);
        g_string_append(out, *end ? "\\allowbreak{}" : "");
        text = end;
    }
}

static const TexDialect latex = {append_label, append_words, " &=& ", " && "};

static void write_table(const Working *working, const WorkingGrid *grid, size_t first, size_t end,
                        GString *out)
{
    g_string_append_printf(out, "\\begin{tabular}{c|*{%zu}{c}}\n", end - first);
    for (size_t row = 0; row < grid->rows; row++) {
        if (row > 0 && row % MAX_TABLE_ROWS == 0)
            g_string_append_printf(
                out, "\\end{tabular}\n\\]\n\n\\[\n\\begin{tabular}{c|*{%zu}{c}}\n", end - first);
        tex_append_prose(out, working, &latex, *working_cell(grid, row, 0));
        for (size_t column = first; column < end; column++)
            tex_append_prose(g_string_append(out, " & "), working, &latex,
                             *working_cell(grid, row, column));
        g_string_append(out, row == 0 ? " \\\\ \\hline\n" : " \\\\\n");
    }
    g_string_append(out, "\\end{tabular}\n");
}

static void write_grid(const Margins *margins, const WorkingPart *part, GString *out)
{
    bool table = part->kind == PART_TABLE;
    for (size_t first = table, end; first < part->grid.columns; first = end) {
        end = fold_columns(margins, part, first);
        g_autofree char *caption = table ? NULL : fold_caption(part, first, end);
        if (caption)
            g_string_append_printf(out, "\n\\emph{%s}\n", caption);
        else if (first > table)
            g_string_append_c(out, '\n');
        bool crowded = table && fold_column_width(margins, part, 0) +
                                        fold_column_width(margins, part, first) +
                                        2 * margins->column_gap >
                                    margins->width;
        g_string_append(out, crowded ? "\\begingroup\\scriptsize\n\\[\n" : "\\[\n");
        if (table)
            write_table(margins->working, &part->grid, first, end, out);
        else
            tex_append_matrix(out, margins->working, &latex, part, first, end);
        g_string_append(out, crowded ? "\\]\n\\endgroup\n" : "\\]\n");
    }
}

void working_write_latex(const Working *working, GString *out)
{
    g_autoptr(GString) piece = g_string_new(NULL);
    Margins margins = tex_margins(working);
    g_string_append(piece,
                    "\\begingroup\n\\raggedright\n\\setlength{\\parskip}{0.5\\baselineskip}\n"
                    "\\setlength{\\jot}{5pt}\n\\renewcommand{\\arraystretch}{1.4}\n");
    for (guint i = 0; i < working->parts->len; i++) {
        const WorkingPart *part = working->parts->pdata[i];
        if (part->kind == PART_HEADING || part->kind == PART_PROSE) {
            g_string_append(piece, part->kind == PART_HEADING ? "\n\\subsection*{" : "\n");
            tex_append_prose(piece, working, &latex, part->text);
            g_string_append(piece, part->kind == PART_HEADING ? "}\n" : "\n");
        } else if (part->kind == PART_EQUATIONS) {
            /* Unlike an array, an eqnarray may break across pages. */
            g_string_append(piece, "{\\setlength{\\arraycolsep}{0.14em}\\begin{eqnarray*}\n");
            tex_append_equations(piece, working, &latex, part);
            g_string_append(piece, "\\end{eqnarray*}}%\n");
        } else {
            write_grid(&margins, part, piece);
        }
    }
    g_string_append(piece, "\\par\\endgroup\n");
    tex_define_commands(piece);
    g_string_append(out, piece->str);
}
