/* The cells that boxes, wires and labels have taken so far. */
#pragma once

#include "layout/boxes.h"
#include "layout/wire.h"

typedef enum {
    SQUARE_FREE,
    SQUARE_ACROSS, /* a straight piece of wire, which another may cross */
    SQUARE_DOWN,
    SQUARE_JOINT, /* a piece that must stay in sight: a bend, or one beside a label or an end */
    SQUARE_CROSSING,
    SQUARE_HEAD,
    SQUARE_LABEL,
    SQUARE_BLANK, /* beside a label */
    SQUARE_SOLID, /* a box, or the rim */
} SquareUse;

typedef struct {
    uint8_t use;
    uint8_t toll[2]; /* for running across, and down, close beside something */
    bool no_head;    /* an arrowhead here would touch another, or be by another wire's label */
} Square;

/* A solid rim surrounds the area, so that every cell has four neighbours. */
typedef struct {
    int pitch, size;
    Square *squares;
} Board;

/* Has room for any plan of that area. */
Board *board_new(int width, int height);
Board *board_copy(const Board *board);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

/* Clears it but for the plan's boxes. */
void board_reset(Board *board, const BoxPlan *plan, int box_count);

static inline int board_index(const Board *board, Spot spot)
{
    return (spot.y + 1) * board->pitch + spot.x + 1;
}

static inline Spot board_spot(const Board *board, int index)
{
    return (Spot){index % board->pitch - 1, index / board->pitch - 1};
}

static inline SquareUse board_use(const Board *board, int x, int y)
{
    return board->squares[board_index(board, (Spot){x, y})].use;
}

/* Takes the wire's cells and labels, and marks its gaps. Returns how many wires it crosses, or -1
 * if it runs into itself, which spoils the board. */
int board_lay_wire(Board *board, const Diagram *diagram, Wire *wire);

void board_lay_label(Board *board, const Diagram *diagram, const WireLabel *label);

/* Whether an arrowhead other than the one at `own` would seem to belong to the label. */
bool board_has_head_by(const Board *board, const WireLabel *label, int width, Spot own);
