/* Shapes that the states' names spell out. */
#include "layout/shape/finders.h"

#include <string.h>

#define MAX_DIGITS 8
#define MAX_BITS 22

/* A minus counts as a sign only where it cannot be a hyphen. */
static bool starts_number(const char *name, const char *at)
{
    return g_ascii_isdigit(*at) ||
           (*at == '-' && g_ascii_isdigit(at[1]) && (at == name || !g_ascii_isalnum(at[-1])));
}

static bool take_number(const char **at, int *number)
{
    int sign = **at == '-' ? -1 : 1, digits = 0;
    *at += sign < 0;
    for (*number = 0; g_ascii_isdigit(**at) && digits < MAX_DIGITS; digits++)
        *number = *number * 10 + sign * (*(*at)++ - '0');
    return !g_ascii_isdigit(**at);
}

static bool read_like(const char *model, const char *name, int *numbers, int count)
{
    int found = 0, ignored;
    for (const char *a = model, *b = name; *a || *b;)
        if (starts_number(model, a) && starts_number(name, b)) {
            if (found == count || !take_number(&a, &ignored) || !take_number(&b, numbers + found++))
                return false;
        } else if (*a++ != *b++) {
            return false;
        }
    return found == count;
}

int *shape_read_numbers(const Draft *draft, int count)
{
    const char *const *names = draft_names(draft);
    g_autofree int *numbers = g_new(int, (size_t)count *draft_size(draft));
    for (State s = 0; s < draft_size(draft); s++)
        if (!read_like(names[0], names[s], numbers + (size_t)count * s, count))
            return NULL;
    return g_steal_pointer(&numbers);
}

Shape *shape_from_pairs(const Clues *clues)
{
    g_autofree int *numbers = shape_read_numbers(clues->draft, 2);
    if (!numbers)
        return NULL;
    bool across_first = g_ascii_tolower(*draft_name(clues->draft, 0)) == 'x';
    Position *places = g_new(Position, clues->size);
    for (size_t s = 0; s < clues->size; s++)
        places[s] = (Position){numbers[2 * s + !across_first], numbers[2 * s + across_first]};
    Shape *shape = shape_of_places(places, clues->size);
    if (shape && (size_t)shape->columns * (size_t)shape->rows > 4 * (size_t)clues->size)
        g_clear_pointer(&shape, shape_free);
    return shape;
}

/* The place of each word of so many bits when those with fewer ones come first. */
static int *rank_by_weight(int bits)
{
    int *rank = g_new0(int, 1 << bits), next = 0;
    for (int weight = 0; weight <= bits; weight++)
        for (unsigned word = 0; word < 1u << bits; word++)
            if (__builtin_popcount(word) == weight)
                rank[word] = next++;
    return rank;
}

/* Half of the bits choose the row and half the column, so the ones grow along the diagonal. */
Shape *shape_from_bits(const Clues *clues)
{
    size_t bits = strlen(draft_name(clues->draft, 0)), low = (bits + 1) / 2;
    if (bits > MAX_BITS || clues->size != 1u << bits)
        return NULL;
    g_autofree int *columns = rank_by_weight((int)low), *rows = rank_by_weight((int)(bits - low));
    g_autofree Position *places = g_new(Position, clues->size);
    for (State s = 0; s < clues->size; s++) {
        const char *name = draft_name(clues->draft, s);
        if (strspn(name, "01") != bits || name[bits])
            return NULL;
        guint64 word = g_ascii_strtoull(name, NULL, 2);
        places[s] = (Position){columns[word & ((1u << low) - 1)], rows[word >> low]};
    }
    return shape_of_places(g_steal_pointer(&places), clues->size);
}
