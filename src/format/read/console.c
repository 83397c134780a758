/* A matrix as R or pandas prints it: with [,1] and [1,] for missing names, and in blocks of columns
 * when it is wider than the terminal. */
#include "format/read/readers.h"

#include <string.h>

#define MAX_PRINTED_BYTES (16u << 20)

typedef struct {
    GPtrArray *rows; /* of GString; the header is the first */
    GPtrArray *names;
    guint next;
    bool wrapped, indexed;
} Blocks;

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

/* The cell, with [,2] or [2,] turned into 2. */
static char *cell_text(Blocks *blocks, const Field *field)
{
    bool index = field->length > 3 && field->text[0] == '[' &&
                 field->text[field->length - 1] == ']' &&
                 strspn(field->text + 1, "0123456789,") == field->length - 2 &&
                 (field->text[1] == ',' || field->text[field->length - 2] == ',');
    blocks->indexed |= index;
    return index ? g_strstrip(g_strdelimit(field_name(field), "[,]", ' ')) : field_name(field);
}

static void append_cells(Blocks *blocks, const SheetRow *row, size_t first, size_t count)
{
    GString *line = blocks->rows->pdata[blocks->next++];
    for (size_t i = first; i < count; i++) {
        g_autofree char *text = cell_text(blocks, &row->fields[i]);
        g_string_append_c(line, ',');
        sheet_append_cell(line, text);
    }
}

/* False if the row does not fit the pattern. A header is one cell shorter than the rows under it.
 */
static bool add_row(Blocks *blocks, const SheetRow *row, bool header)
{
    if (header) {
        if (blocks->next != blocks->rows->len)
            return false;
        blocks->wrapped = blocks->next > 0;
        blocks->next = 0;
    }
    g_autofree char *name = header ? g_strdup("") : cell_text(blocks, row->fields);
    if (!blocks->wrapped) {
        GString *line = g_string_new(NULL);
        sheet_append_cell(line, name);
        g_ptr_array_add(blocks->rows, line);
        g_ptr_array_add(blocks->names, g_strdup(name));
    }
    if (blocks->next == blocks->rows->len || strcmp(name, blocks->names->pdata[blocks->next]) != 0)
        return false;
    append_cells(blocks, row, !header, row->count);
    return true;
}

static bool add_rows(Blocks *blocks, const Source *source)
{
    g_autoptr(Sheet) sheet = sheet_new_separated(source->text, source->length, ' ');
    sheet_allow_comments(sheet);
    size_t width = 0;
    for (SheetRow row; sheet_next(sheet, &row, NULL);) {
        if (row.count == 0)
            return blocks->next == blocks->rows->len;
        if (*row.fields->text == '>' && width == 0)
            continue;
        const Field *last = &row.fields[row.count - 1];
        row.count -= row.count > 1 && last->length == 1 && *last->text == '\\';
        bool header = width == 0 || row.count != width + 1;
        if (header && blocks->next == 1)
            return false;
        if (header)
            width = row.count;
        if (!add_row(blocks, &row, header))
            return false;
    }
    return false;
}

/* The matrix as a CSV, or NULL if the text is not printed so. */
static GString *rewrite(const Source *source)
{
    const char *first = source->text + strspn(source->text, "\r\n");
    if (source->length > MAX_PRINTED_BYTES || (*first != ' ' && *first != '[' && *first != '>'))
        return NULL;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(free_string);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Blocks blocks = {.rows = rows, .names = names};
    if (!add_rows(&blocks, source) || rows->len < 2 || (!blocks.wrapped && !blocks.indexed))
        return NULL;
    GString *csv = g_string_new(NULL);
    for (guint i = 0; i < rows->len; i++)
        g_string_append_printf(csv, "%s\n", ((GString *)rows->pdata[i])->str);
    return csv;
}

bool console_fits(const Source *source)
{
    g_autoptr(GString) csv = rewrite(source);
    return csv;
}

bool console_read(const Source *source, Contents *contents, GError **error)
{
    g_autoptr(GString) csv = rewrite(source);
    return cells_read_rewritten(source, csv, READ_MATRIX, contents, error);
}
