/* Boards: numbered squares along which a die moves a player to the last. Where a throw ends on
 * another square than it should, there is a snake or a ladder. */
#include "layout/shape/finders.h"

#include <math.h>
#include <string.h>

#define MIN_SQUARES 4
#define MAX_FACES 1000
#define ROUNDING 0.02 /* of a face */
#define SWEEPS 6
#define MOST_JUMPS 0.4 /* of the squares, and a few more on a small board */
#define SPARE_JUMPS 3

typedef struct {
    const Clues *clues;
    int last, faces;
    bool waits;     /* a throw past the last square leaves the player in place */
    State *ends_on; /* for each square, where a player who lands on it ends up, if that is known */
    int *throws;    /* for each state, the faces of the row at hand that are not yet explained */
} Game;

/* Also marks the squares that a player can land on. 0 if the chances are not those of a die. */
static int count_faces(const Game *game)
{
    const Clues *clues = game->clues;
    double least = 1;
    for (State from = 0; from < clues->size; from++)
        for (size_t i = 0, length = draft_row_length(clues->draft, from); i < length; i++) {
            Cell cell = draft_row_cell(clues->draft, from, i);
            if (!(cell.value > 0))
                continue;
            least = MIN(least, cell.value);
            if (least * MAX_FACES < 1 - ROUNDING)
                return 0;
            if (cell.to != from)
                game->ends_on[clues->numbers[cell.to]] = cell.to;
        }
    return fabs(1 / least - round(1 / least)) < ROUNDING / least ? (int)round(1 / least) : 0;
}

/* Takes from a row the throws that are understood. If the rest all end on one state, then so do the
 * unknown squares in reach. False if the row is not a throw of the die. */
static bool read_row(Game *game, State from)
{
    const Draft *draft = game->clues->draft;
    size_t length = draft_row_length(draft, from);
    int square = game->clues->numbers[from], reach = MIN(square + game->faces, game->last);
    if (length == 1)
        return square > 0 || game->faces == 1;
    for (size_t i = 0; i < length; i++) {
        Cell cell = draft_row_cell(draft, from, i);
        game->throws[cell.to] = (int)round(CLAMP(cell.value, 0, 1) * game->faces);
    }
    for (int next = square + 1; next <= reach; next++)
        if (game->ends_on[next] != NO_STATE && game->throws[game->ends_on[next]]-- <= 0)
            return false;
    int past = square + game->faces - reach, ends = 0;
    if (game->waits)
        game->throws[from] -= past;
    State end = NO_STATE;
    for (size_t i = 0; i < length; i++) {
        State to = draft_row_cell(draft, from, i).to;
        if (game->throws[to] > 0)
            end = to, ends++;
        game->throws[to] = 0;
    }
    for (int next = square + 1; next <= reach && ends == 1; next++)
        if (game->ends_on[next] == NO_STATE)
            game->ends_on[next] = end;
    return true;
}

static bool read_rows(Game *game)
{
    const Clues *clues = game->clues;
    State throwing = 0, near = clues->order[clues->size - 2];
    int past = clues->numbers[near] + game->faces - game->last;
    game->waits = draft_cell(clues->draft, near, near).value * game->faces > past - ROUNDING;
    for (State s = 0; s < clues->size; s++)
        throwing += draft_row_length(clues->draft, s) > 1;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (State i = 0; i < clues->size; i++)
            if (!read_row(game, clues->order[sweep % 2 ? clues->size - 1 - i : i]))
                return false;
    return throwing > clues->size / 2;
}

/* Square 0, where a player waits to begin, has a row to itself below the board. */
static Position place_of_square(const Shape *shape, int square)
{
    int top = (shape->last_square - 1) / shape->columns;
    int row = (square - 1) / shape->columns, along = (square - 1) % shape->columns;
    if (square == 0)
        return (Position){0, top + 1};
    return (Position){row % 2 ? shape->columns - 1 - along : along, top - row};
}

int shape_square(const Shape *shape, int column, int row)
{
    int up = (shape->last_square - 1) / shape->columns - row;
    if (up < 0)
        return column == 0 ? 0 : -1;
    int square = up * shape->columns + (up % 2 ? shape->columns - column : column + 1);
    return square <= shape->last_square ? square : -1;
}

/* So near the end, every throw may lead to the same square without any jump. */
static bool is_last_throw(const Game *game, int square)
{
    return square + game->faces > game->last;
}

static Shape *lay_board(const Game *game)
{
    const Clues *clues = game->clues;
    Shape *shape = g_new(Shape, 1);
    *shape =
        (Shape){SHAPE_BOARD, clues->size, (int)ceil(sqrt(game->last)), .last_square = game->last};
    shape->rows = place_of_square(shape, clues->numbers[clues->order[0]] ? 1 : 0).row + 1;
    size_t cells = (size_t)shape->columns * (size_t)shape->rows;
    shape->places = g_new(Position, clues->size);
    shape->states = memset(g_new(State, cells), 0xff, cells * sizeof(State));
    shape->jumps = g_memdup2(shape->states, cells * sizeof(State));
    for (State s = 0; s < clues->size; s++) {
        Position at = shape->places[s] = place_of_square(shape, clues->numbers[s]);
        shape->states[at.row * shape->columns + at.column] = s;
    }
    for (int square = 1; square < game->last; square++) {
        Position at = place_of_square(shape, square);
        State here = shape_state_at(shape, at.column, at.row), end = game->ends_on[square];
        if (here != NO_STATE && draft_row_length(clues->draft, here) == 1 &&
            !is_last_throw(game, square))
            end = draft_row_cell(clues->draft, here, 0).to;
        shape->jumps[at.row * shape->columns + at.column] = end == here ? NO_STATE : end;
    }
    return shape;
}

/* Enough ladders would explain almost any gaps, such as those of states that count in twos. */
static bool has_plausible_gaps(const Clues *clues)
{
    int first = clues->numbers[clues->order[0]];
    int span = clues->numbers[clues->order[clues->size - 1]] - first;
    bool has_neighbours = false;
    for (State i = 1; i < clues->size; i++)
        has_neighbours |=
            clues->numbers[clues->order[i]] == clues->numbers[clues->order[i - 1]] + 1;
    return has_neighbours && span + 1 - (int)clues->size <= MOST_JUMPS * span + SPARE_JUMPS;
}

Shape *shape_from_throws(const Clues *clues)
{
    State goal = clues->order[clues->size - 1];
    if (!clues->numbers || clues->numbers[clues->order[0]] < 0 ||
        clues->numbers[goal] < MIN_SQUARES || clues->numbers[goal] / 4 > (int)clues->size ||
        draft_cell(clues->draft, goal, goal).value != 1 || !has_plausible_gaps(clues))
        return NULL;
    size_t squares = (size_t)clues->numbers[goal] + 1;
    g_autofree State *ends_on = memset(g_new(State, squares), 0xff, squares * sizeof(State));
    g_autofree int *throws = g_new0(int, clues->size);
    Game game = {clues, clues->numbers[goal], .ends_on = ends_on, .throws = throws};
    game.faces = count_faces(&game);
    return game.faces > 1 && read_rows(&game) ? lay_board(&game) : NULL;
}
