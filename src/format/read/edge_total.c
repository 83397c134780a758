/* A row of a list that only sums up the edges above it. */
#include "format/read/edges.h"

#include <string.h>

const char *edges_find_last_line(const Source *source)
{
    const char *at = source->text + source->length;
    while (at > source->text && g_ascii_isspace(at[-1]))
        at--;
    while (at > source->text && at[-1] != '\n' && at[-1] != '\r')
        at--;
    return at;
}

/* Whether a state is missing; or, on the last line, whether both are the same or no weight follows.
 */
static bool is_unlike_edge(const EdgeList *list, const SheetRow *row)
{
    const EdgeLayout *layout = &list->layout;
    if (MAX(layout->from, layout->to) >= row->count)
        return true;
    const Field *from = &row->fields[layout->from], *to = &row->fields[layout->to];
    bool last = from->text >= list->last_line &&
                from->text < list->source->text + list->source->length && list->lines > 1;
    return from->length == 0 || cell_is_void(to->text, to->length) ||
           (last && (row->count == 2 || (from->length == to->length &&
                                         memcmp(from->text, to->text, to->length) == 0)));
}

bool edges_is_total(const EdgeList *list, const SheetRow *row)
{
    const Field *label = row->fields, *end = row->fields + row->count;
    if (!is_unlike_edge(list, row))
        return false;
    while (label->length == 0)
        label++;
    const Field *number =
        list->layout.weight < row->count ? &row->fields[list->layout.weight] : end - 1;
    g_autofree char *name = field_name(label);
    double total, sum = 0;
    if (!name_means_total(name) || draft_lookup(list->draft, name) != NO_STATE ||
        !number_parse(number->text, number->length, &total, NULL))
        return false;
    for (size_t i = 0; i < list->triplets.count; i++)
        sum += list->triplets.entry ? list->triplets.entry[i].value : 1;
    return total_agrees(total, sum) ||
           total_agrees(2 * total, sum * (list->lines < list->triplets.count));
}
