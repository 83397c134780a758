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

static void lay_label(Board *board, const Diagram *diagram, const WireLabel *label)
{
    int first = board_index(board, label->at), width = diagram_label_width(diagram, label->edge);
    for (int i = -label->padded; i < width + label->padded; i++)
        board->squares[first + i].use = SQUARE_LABEL;
    add_toll(board, first - 1, DOWN, 6);
    add_toll(board, first + width, DOWN, 6);
    add_toll(board, first - 1, ACROSS, 20);
    add_toll(board, first + width, ACROSS, 20);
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
        if (!straight || wire->gap[i] || i == 1 || i == wire->length - 2)
            square->use = SQUARE_JOINT;
        else
            square->use = across ? SQUARE_ACROSS : SQUARE_DOWN;
        if (straight)
            repel(board, index, across ? ACROSS : DOWN, across ? 0 : 4);
    }
    for (int i = 0; i < wire->label_count; i++)
        lay_label(board, diagram, &wire->labels[i]);
    return crossings;
}
