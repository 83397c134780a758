#include "layout/board.h"

enum {
    ACROSS,
    DOWN
};

Board *board_new(int width, int height)
{
    Board *board = g_new0(Board, 1);
    board->squares = g_new(Square, (size_t)((width + 2) * (height + 2)));
    return board;
}

Board *board_copy(const Board *board)
{
    Board *copy = g_memdup2(board, sizeof *board);
    copy->squares = g_memdup2(board->squares, (size_t)board->size * sizeof(Square));
    return copy;
}

void board_free(Board *board)
{
    g_free(board->squares);
    g_free(board);
}

static void add_toll(Board *board, int index, int direction, uint8_t toll)
{
    if (index >= 0 && index < board->size)
        board->squares[index].toll[direction] += toll;
}

/* Cells are twice as tall as wide, so upright lines crowd each other from further away. */
static void repel(Board *board, int index, int direction, uint8_t toll)
{
    for (int side = -1; side <= 1; side += 2) {
        add_toll(board, index + side * (direction == DOWN ? 1 : board->pitch), direction, toll);
        if (direction == DOWN)
            add_toll(board, index + 2 * side, DOWN, toll / 3);
    }
}

static void fill(Board *board, Box box, SquareUse use)
{
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            board->squares[board_index(board, (Spot){x, y})] = (Square){.use = (uint8_t)use};
}

void board_reset(Board *board, const BoxPlan *plan, int box_count)
{
    board->pitch = plan->width + 2;
    board->size = board->pitch * (plan->height + 2);
    fill(board, (Box){-1, -1, plan->width + 2, plan->height + 2}, SQUARE_SOLID);
    fill(board, (Box){0, 0, plan->width, plan->height}, SQUARE_FREE);
    for (int y = 0; y < plan->height; y++) {
        add_toll(board, board_index(board, (Spot){0, y}), DOWN, 4);
        add_toll(board, board_index(board, (Spot){plan->width - 1, y}), DOWN, 4);
    }
    for (int i = 0; i < box_count; i++) {
        Box box = plan->boxes[i];
        fill(board, box, SQUARE_SOLID);
        for (int x = box.x; x < box.x + box.width; x++) {
            repel(board, board_index(board, (Spot){x, box.y}), ACROSS, 3);
            repel(board, board_index(board, (Spot){x, box.y + box.height - 1}), ACROSS, 3);
        }
        for (int y = box.y; y < box.y + box.height; y++) {
            repel(board, board_index(board, (Spot){box.x, y}), DOWN, 9);
            repel(board, board_index(board, (Spot){box.x + box.width - 1, y}), DOWN, 9);
        }
    }
}

/* The columns of a row, above, at or below the label's, that are by it and on the board. */
static Spot columns_by(const Board *board, const WireLabel *label, int width, int row)
{
    int reach = label_reach(label, row);
    return (Spot){MAX(label->at.x - reach, 0), MIN(label->at.x + width + reach, board->pitch - 2)};
}

bool board_has_head_by(const Board *board, const WireLabel *label, int width, Spot own)
{
    for (int y = label->at.y - 1; y <= label->at.y + 1; y++) {
        Spot columns = columns_by(board, label, width, y);
        for (int x = columns.x; x < columns.y; x++)
            if (board_use(board, x, y) == SQUARE_HEAD && !spot_equal((Spot){x, y}, own))
                return true;
    }
    return false;
}

static void keep_in_sight(Board *board, int index, SquareUse piece)
{
    if (board->squares[index].use == piece)
        board->squares[index].use = SQUARE_JOINT;
}

void board_lay_label(Board *board, const Diagram *diagram, const WireLabel *label)
{
    int first = board_index(board, label->at), width = diagram_label_width(diagram, label->edge);
    for (int i = -label->padded; i < width + label->padded; i++) {
        board->squares[first + i].use = i < 0 || i == width ? SQUARE_BLANK : SQUARE_LABEL;
        keep_in_sight(board, first + i - board->pitch, SQUARE_DOWN);
        keep_in_sight(board, first + i + board->pitch, SQUARE_DOWN);
    }
    keep_in_sight(board, first - 1 - label->padded, SQUARE_ACROSS);
    keep_in_sight(board, first + width + label->padded, SQUARE_ACROSS);
    for (int y = label->at.y - 1; y <= label->at.y + 1; y++) {
        Spot columns = columns_by(board, label, width, y);
        for (int x = columns.x; x < columns.y; x++) {
            Square *square = &board->squares[board_index(board, (Spot){x, y})];
            square->no_head = true;
            if (label->astride && y == label->at.y)
                square->toll[DOWN] += 6;
        }
    }
}

static SquareUse use_of(const Wire *wire, int index)
{
    int from_head = MIN(wire->length - 2 - index, wire->two_way ? index - 1 : G_MAXINT);
    if (wire->gap[index])
        return SQUARE_CROSSING;
    if (from_head == 0)
        return SQUARE_HEAD;
    if (from_head == 1 || index == 1 || !wire_is_straight(wire, index))
        return SQUARE_JOINT;
    return wire_runs_across(wire, index) ? SQUARE_ACROSS : SQUARE_DOWN;
}

int board_lay_wire(Board *board, const Diagram *diagram, Wire *wire)
{
    int crossings = 0;
    wire->gap[0] = wire->gap[wire->length - 1] = false;
    for (int i = 1; i < wire->length - 1; i++) {
        int index = board_index(board, wire->cells[i]);
        Square *square = &board->squares[index];
        bool across = wire_runs_across(wire, i), straight = wire_is_straight(wire, i);
        wire->gap[i] = square->use != SQUARE_FREE;
        if (wire->gap[i] && (!straight || square->use != (across ? SQUARE_DOWN : SQUARE_ACROSS)))
            return -1;
        crossings += wire->gap[i];
        square->use = (uint8_t)use_of(wire, i);
        if (square->use == SQUARE_HEAD)
            square[-1].no_head = square[1].no_head = true;
        if (straight)
            repel(board, index, across ? ACROSS : DOWN, across ? 0 : 7);
    }
    for (int i = 0; i < wire->label_count; i++)
        board_lay_label(board, diagram, &wire->labels[i]);
    return crossings;
}
