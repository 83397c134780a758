#include "questions/atlas.h"

#include "format/picture/map_svg.h"
#include "layout/raster.h"

#include <math.h>
#include <string.h>

#define MAX_MAPS 8
#define MIN_FINITE_SHARE 10 /* one in so many */

static void plate_clear(gpointer data)
{
    Plate *plate = data;
    g_free(plate->state_of_row);
    g_free(plate->row_of_state);
}

static bool match_rows(const Draft *draft, Plate *plate)
{
    for (guint32 row = 0; row < plate->table->rows; row++) {
        Datum name = finding_cell(plate->table, row, 0);
        if (name.kind != DATUM_WORDS)
            return false;
        State state =
            g_str_equal(name.words, draft_name(draft, row)) ? row : draft_lookup(draft, name.words);
        if (state == NO_STATE || plate->row_of_state[state] != NO_ROW)
            return false;
        plate->state_of_row[row] = state;
        plate->row_of_state[state] = row;
    }
    return true;
}

Atlas *atlas_new(const Draft *draft, const Finding *finding)
{
    Atlas *atlas = g_new(Atlas, 1);
    *atlas = (Atlas){draft, NULL, g_array_new(FALSE, FALSE, sizeof(Plate))};
    g_array_set_clear_func(atlas->plates, plate_clear);
    State size = draft_size(draft);
    for (guint i = 0; i < finding->parts->len; i++) {
        const FindingTable *table = finding_part(finding, i)->table;
        if (!table || table->over_time || 2 * table->rows < size || table->rows > size || !size)
            continue;
        Plate plate = {table, g_new(State, table->rows),
                       memset(g_new(guint32, size), 0xff, size * sizeof(guint32))};
        if (match_rows(draft, &plate))
            g_array_append_val(atlas->plates, plate);
        else
            plate_clear(&plate);
    }
    atlas->shape = atlas->plates->len ? shape_find(draft) : NULL;
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_clear_pointer(&atlas->shape, shape_free);
    g_array_unref(atlas->plates);
    g_free(atlas);
}

const Plate *atlas_plate(const Atlas *atlas, const FindingTable *table)
{
    for (guint i = 0; i < atlas->plates->len; i++)
        if (g_array_index(atlas->plates, Plate, i).table == table)
            return &g_array_index(atlas->plates, Plate, i);
    return NULL;
}

double *atlas_values(const Atlas *atlas, const Plate *plate, size_t column, bool *chances)
{
    const Values *whole = finding_column(plate->table, column)->values;
    g_autofree double *values = g_new(double, atlas->shape->size);
    size_t finite = 0;
    for (State s = 0; s < atlas->shape->size; s++) {
        guint32 row = plate->row_of_state[s];
        values[s] = row == NO_ROW ? (double)NAN
                    : whole       ? whole->real[row]
                                  : datum_number(finding_cell(plate->table, row, column));
        finite += isfinite(values[s]) != 0;
    }
    *chances = heat_has_thin_edge(values, atlas->shape->size);
    return finite * MIN_FINITE_SHARE >= plate->table->rows ? g_steal_pointer(&values) : NULL;
}

bool atlas_write_svg(const Atlas *atlas, GString *out, Progress *progress, GError **error)
{
    MapFigure figures[MAX_MAPS + 1] = {0};
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    size_t count = 0;
    for (guint i = 0; i < atlas->plates->len; i++) {
        const Plate *plate = &g_array_index(atlas->plates, Plate, i);
        for (size_t column = 1; column < plate->table->columns->len && count <= MAX_MAPS;
             column++) {
            double *values = atlas_values(atlas, plate, column, &figures[count].chances);
            if (!values)
                continue;
            char *caption = atlas_caption(plate, column);
            g_ptr_array_add(kept, values);
            g_ptr_array_add(kept, caption);
            figures[count].caption = caption;
            figures[count++].values = values;
        }
    }
    if (count == 0)
        return fail(error, ERROR_USAGE,
                    "A map needs a number for each state, which this result does not have. Write "
                    "it as text or CSV.");
    if (count > MAX_MAPS)
        progress_notice(progress, "Only the first %d columns are drawn.", MAX_MAPS);
    map_write_svg(atlas->shape, draft_names(atlas->draft), draft_title(atlas->draft), figures,
                  MIN(count, MAX_MAPS), out);
    return true;
}

char *atlas_caption(const Plate *plate, size_t column)
{
    const FindingTable *table = plate->table;
    bool titled = table->is_matrix && table->title && *table->title;
    return g_strconcat(table->is_matrix ? "column " : "", finding_column(table, column)->heading,
                       titled ? " of " : NULL, table->title, NULL);
}
