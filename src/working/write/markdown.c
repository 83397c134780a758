#include "base/display.h"
#include "working/write/tex_math.h"

static void append_label(GString *out, const char *text)
{
    g_string_append_printf(out, "\\text{%s}", text);
}

static void append_words(GString *out, const char *text)
{
    while (*text) {
        gunichar character = display_character(display_next(&text));
        if (character < 0x80 && g_ascii_ispunct(character))
            g_string_append_c(out, '\\');
        g_string_append_unichar(out, character);
    }
}

static const TexDialect markdown = {append_label, append_words, " &= ", " &"};

static void write_matrix(const Margins *margins, const WorkingPart *part, GString *out)
{
    for (size_t first = 0, end; first < part->grid.columns; first = end) {
        end = fold_columns(margins, part, first);
        g_autofree char *caption = fold_caption(part, first, end);
        if (caption)
            g_string_append_printf(out, "%s*%s*\n\n", first ? "\n" : "", caption);
        tex_append_matrix(g_string_append(out, "$$\n"), margins->working, &markdown, part, first,
                          end);
        g_string_append(out, "$$\n");
    }
}

static void write_table(const Working *working, const WorkingGrid *grid, GString *out)
{
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++)
            tex_append_prose(g_string_append(out, column ? " | " : "| "), working, &markdown,
                             *working_cell(grid, row, column));
        g_string_append(out, " |\n");
        for (size_t column = 0; row == 0 && column < grid->columns; column++)
            g_string_append(out, column + 1 < grid->columns ? "|:-:" : "|:-:|\n");
    }
}

void working_write_markdown(const Working *working, GString *out)
{
    Margins margins = tex_margins(working);
    for (guint i = 0; i < working->parts->len; i++) {
        const WorkingPart *part = working->parts->pdata[i];
        if (i > 0)
            g_string_append_c(out, '\n');
        if (part->kind == PART_HEADING || part->kind == PART_PROSE) {
            g_string_append(out, part->kind == PART_HEADING ? "### " : "");
            tex_append_prose(out, working, &markdown, part->text);
            g_string_append_c(out, '\n');
        } else if (part->kind == PART_EQUATIONS) {
            g_string_append(out, "$$\n\\begin{aligned}\n");
            tex_append_equations(out, working, &markdown, part);
            g_string_append(out, "\\end{aligned}\n$$\n");
        } else if (part->kind == PART_MATRIX) {
            write_matrix(&margins, part, out);
        } else {
            write_table(working, &part->grid, out);
        }
    }
}
