/* Grids that only the edges show: flat, wrapped round, with holes or with absorbing borders. */
#include "layout/shape/finders.h"

#include <stdlib.h>

/* The distance along a side that wraps round after `period` cells, or never if that is 0. */
static int apart(int a, int b, int period)
{
    int distance = abs(a - b);
    return period ? MIN(distance, period - distance) : distance;
}

static bool are_beside(Position a, Position b, Position period)
{
    return apart(a.column, b.column, period.column) + apart(a.row, b.row, period.row) == 1;
}

static Position listed_place(const Clues *clues, State state, int columns)
{
    return (Position){(int)clues->rank[state] % columns, (int)clues->rank[state] / columns};
}

/* Whether every edge is a king's move, or a step across a side that wraps. */
static bool fits_rows(const Clues *clues, int columns)
{
    Position period = {columns, (int)clues->size / columns};
    size_t across = 0, down = 0;
    for (State from = 0; from < clues->size; from++)
        for (size_t i = 0, length = draft_row_length(clues->draft, from); i < length; i++) {
            Cell cell = draft_row_cell(clues->draft, from, i);
            Position a = listed_place(clues, from, columns),
                     b = listed_place(clues, cell.to, columns);
            bool touch = columns > 2 && period.row > 2 && abs(a.column - b.column) <= 1 &&
                         abs(a.row - b.row) <= 1;
            if (cell.to == from || !(cell.value > 0))
                continue;
            if (!touch && !are_beside(a, b, period))
                return false;
            across += a.column != b.column;
            down += a.row != b.row;
        }
    return MIN(across, down) >= clues->size / 4 && across + down > 2 && across && down;
}

Shape *shape_from_rows(const Clues *clues)
{
    int size = (int)clues->size;
    for (int columns = size / 2; columns >= 2 && size > 4; columns--) {
        if (size % columns || !fits_rows(clues, columns))
            continue;
        Position *places = g_new(Position, clues->size);
        for (State s = 0; s < clues->size; s++)
            places[s] = listed_place(clues, s, columns);
        return shape_of_places(places, clues->size);
    }
    return NULL;
}

/* An edge a-b beyond which, one step `out`, another square may lie. The known one has the corner
 * `behind` next to a. */
typedef struct {
    State a, b, behind;
    Position at, along, out; /* a's place, and the steps to b and outwards */
} Side;

/* Lays square beside square, as one lays tiles. */
typedef struct {
    const Links *links;
    Position *places;
    bool *placed, *tiled; /* tiled: the square below and right of the state is laid */
    Position period;
    GArray *sides;
} Tiling;

static Position shifted(Position place, Position step, int times)
{
    return (Position){place.column + times * step.column, place.row + times * step.row};
}

/* A state that is met again elsewhere shows that the grid wraps round. */
static void place(Tiling *tiling, State state, Position at)
{
    if (!tiling->placed[state])
        tiling->places[state] = at;
    tiling->placed[state] = true;
    Position gap = shifted(at, tiling->places[state], -1);
    if (gap.column && !tiling->period.column)
        tiling->period.column = abs(gap.column);
    if (gap.row && !tiling->period.row)
        tiling->period.row = abs(gap.row);
}

/* Whether the edges from `at` to a and to b are two sides of a square. */
static bool is_corner(const Links *links, State at, State a, State b)
{
    for (int i = 0; i < links_count(links + a); i++)
        if (links[a].to[i] != at && links_have(links + b, links[a].to[i]))
            return true;
    return false;
}

/* Counts the squares, and gives one with c beside a and d beside b. Four steps round a narrow torus
 * also look like a square, but then c makes a corner with the state behind too, so such a one is
 * the last choice. */
static int find_squares(const Links *links, const Side *side, State *c, State *d)
{
    int found = 0;
    for (int i = 0; i < links_count(links + side->a); i++)
        for (int k = 0; k < links_count(links + side->b); k++) {
            State near = links[side->a].to[i], far = links[side->b].to[k];
            if (near == side->b || near == side->behind || far == side->a ||
                !links_have(links + near, far))
                continue;
            if (!found ||
                (side->behind != NO_STATE && !is_corner(links, side->a, near, side->behind)))
                *c = near, *d = far;
            found++;
        }
    return found;
}

static void lay_square(Tiling *tiling, Side side)
{
    State c, d;
    if (!find_squares(tiling->links, &side, &c, &d))
        return;
    bool forwards = side.along.column + side.along.row > 0;
    State top_left =
        side.out.column + side.out.row > 0 ? (forwards ? side.a : side.b) : (forwards ? c : d);
    Position at_b = shifted(side.at, side.along, 1), at_c = shifted(side.at, side.out, 1);
    place(tiling, side.a, side.at);
    place(tiling, side.b, at_b);
    place(tiling, c, at_c);
    place(tiling, d, shifted(at_b, side.out, 1));
    if (tiling->tiled[top_left])
        return;
    tiling->tiled[top_left] = true;
    Position origin = {0};
    const Side next[] = {
        {c, d, side.a, at_c, side.along, side.out},
        {side.a, c, side.b, side.at, side.out, shifted(origin, side.along, -1)},
        {side.b, d, side.a, at_b, side.out, side.along},
        {side.a, side.b, c, side.at, side.along, shifted(origin, side.out, -1)},
    };
    g_array_append_vals(tiling->sides, next, side.behind == NO_STATE ? 4 : 3);
}

static void lay_squares(Tiling *tiling, const Clues *clues)
{
    for (State i = 0; i < clues->size && !tiling->sides->len; i++) {
        State a = clues->order[i], c, d;
        for (int k = 0; k < links_count(clues->links + a) && !tiling->sides->len; k++) {
            Side first = {a, clues->links[a].to[k], NO_STATE, {0, 0}, {1, 0}, {0, 1}};
            if (find_squares(clues->links, &first, &c, &d) <= 2)
                lay_square(tiling, first);
        }
    }
    while (tiling->sides->len) {
        g_autoptr(GArray) wave = tiling->sides;
        tiling->sides = g_array_new(FALSE, FALSE, sizeof(Side));
        for (guint i = 0; i < wave->len; i++)
            lay_square(tiling, g_array_index(wave, Side, i));
    }
}

static Position wrapped(Position at, Position period)
{
    return (Position){period.column ? (at.column % period.column + period.column) % period.column
                                    : at.column,
                      period.row ? (at.row % period.row + period.row) % period.row : at.row};
}

/* Puts a state that is in no square, such as one of an absorbing border, on a free side of `host`.
 */
static void hang(Tiling *tiling, State state, State host)
{
    static const Position steps[] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const Links *around = tiling->links + host;
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !tiling->placed[state]; i++) {
        Position at = wrapped(shifted(tiling->places[host], steps[i], 1), tiling->period);
        bool taken = false;
        for (int k = 0; k < links_count(around); k++) {
            Position other = tiling->places[around->to[k]];
            taken |=
                tiling->placed[around->to[k]] && other.column == at.column && other.row == at.row;
        }
        if (!taken)
            place(tiling, state, at);
    }
}

/* The corners of an absorbing border have no edges at all. */
static bool fill_corners(Tiling *tiling, const Clues *clues)
{
    Position least = {G_MAXINT, G_MAXINT}, most = {G_MININT, G_MININT};
    for (State s = 0; s < clues->size; s++) {
        Position at = tiling->places[s];
        if (!tiling->placed[s])
            continue;
        least = (Position){MIN(least.column, at.column), MIN(least.row, at.row)};
        most = (Position){MAX(most.column, at.column), MAX(most.row, at.row)};
    }
    for (State i = 0, corner = 0; i < clues->size; i++) {
        if (tiling->placed[clues->order[i]])
            continue;
        if (corner == 4)
            return false;
        tiling->places[clues->order[i]] =
            (Position){corner % 2 ? most.column : least.column, corner / 2 ? most.row : least.row};
        corner++;
    }
    return true;
}

Shape *shape_from_squares(const Clues *clues)
{
    if (!clues->links)
        return NULL;
    State size = clues->size, laid = 0;
    g_autofree Position *places = g_new0(Position, size);
    g_autofree bool *placed = g_new0(bool, size), *tiled = g_new0(bool, size);
    Tiling tiling = {clues->links, places, placed, tiled,
                     .sides = g_array_new(FALSE, FALSE, sizeof(Side))};
    lay_squares(&tiling, clues);
    g_array_unref(tiling.sides);
    for (State s = 0; s < size; s++) {
        places[s] = wrapped(places[s], tiling.period);
        laid += placed[s];
    }
    if (laid < MAX(size / 4, 4))
        return NULL;
    for (State i = 0; i < size; i++) {
        State s = clues->order[i], host = clues->links[s].to[0];
        if (host != NO_STATE && placed[host])
            hang(&tiling, s, host);
    }
    if (!fill_corners(&tiling, clues))
        return NULL;
    for (State s = 0; s < size; s++)
        for (int k = 0; k < links_count(clues->links + s); k++)
            if (!are_beside(places[s], places[clues->links[s].to[k]], tiling.period))
                return NULL;
    return shape_of_places(g_steal_pointer(&places), size);
}
