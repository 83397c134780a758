/* The matrix panel: a row a state, then the start. It scrolls both ways. */
#include "base/display.h"
#include "tui/panes/graph/cursor.h"
#include "tui/widgets/scroll.h"

/* A larger matrix scrolls anyway, so its numbers and names are not measured. */
#define MOST_MEASURED 24

enum {
    LONGEST_NUMBER = 7,
    ROUNDED_NUMBER = 5,
    LONGEST_NAME = 12,
    SHORTEST_NAME = 5,
    FAULT_WIDTH = 7
};

typedef struct {
    int names;  /* of the first column */
    int header; /* the longest name */
    int number; /* the longest, with its star */
    int pitch;
    int fault; /* room on the right for the sums of impossible rows */
    int columns;
} Widths;

/* A number that must be rounded anyway may as well leave room for more columns. */
static int number_width(const Draft *draft, State from, const Cell *cell)
{
    int width = display_width(draft_show_number(draft, from, cell, 3 * LONGEST_NUMBER).text);
    return width > LONGEST_NUMBER ? ROUNDED_NUMBER : width;
}

static Widths measure(const Draft *draft)
{
    State size = draft_size(draft), measured = MIN(size, MOST_MEASURED);
    Widths widths = {.number = size > measured ? ROUNDED_NUMBER : 1};
    for (State i = 0; i <= measured && size > 0; i++) {
        State from = i < measured ? i : DRAFT_START;
        int name = display_width(draft_name(draft, i < measured ? i : size - 1));
        widths.header = MAX(widths.header, MIN(name, LONGEST_NAME));
        for (State to = 0; to < size && size == measured; to++) {
            Cell cell = draft_cell(draft, from, to);
            widths.number = MAX(widths.number, number_width(draft, from, &cell) + cell.starred);
        }
    }
    widths.pitch = MAX(widths.number, MIN(widths.header, 9)) + 2;
    widths.names = MAX(widths.header, 7);
    return widths;
}

Spot matrix_wanted_size(const Draft *draft)
{
    Widths widths = measure(draft);
    int size = (int)MIN(draft_size(draft), 1000);
    return (Spot){widths.names + size * widths.pitch + 4, size + 5};
}

/* Squeezes the columns, then the names, then long numbers, and last drops the rows' sums, if that
 * brings every column into sight. */
static void fit(Widths *widths, int width, State size)
{
    int count = (int)MIN(size, 1000), least = MIN(widths->number, ROUNDED_NUMBER);
    int needed = SHORTEST_NAME + count * (least + 1);
    if (needed <= width && needed > width - widths->fault)
        widths->fault = 0;
    int room = width - widths->fault;
    if (needed <= room)
        widths->number = MIN(widths->number, (room - SHORTEST_NAME) / count - 1);
    int tight = widths->number + 1;
    if (MIN(widths->names, SHORTEST_NAME) + count * tight <= room) {
        widths->pitch = CLAMP((room - widths->names) / count, tight, widths->pitch);
        widths->names = MIN(widths->names, room - count * widths->pitch);
    } else {
        int header = MIN(widths->header, size > MOST_MEASURED ? 8 : 6);
        widths->names = MIN(widths->names, MAX(width / 3, SHORTEST_NAME));
        widths->pitch = MAX(tight, header + 1);
        int spare = (room - SHORTEST_NAME) % widths->pitch;
        if (SHORTEST_NAME + spare >= header)
            widths->names = MIN(widths->names, SHORTEST_NAME + spare);
    }
    widths->columns = CLAMP((room - widths->names) / widths->pitch, 1, count);
}

static int column_right(const Widths *widths, int column)
{
    return widths->names + (column + 1) * widths->pitch;
}

static void paint_header(const GraphPane *pane, Area line, const Widths *widths)
{
    const Document *document = pane->document;
    if (widths->names >= 7)
        area_text(line, 0, 0, STYLE_FAINT, "from\\to");
    for (int column = 0; column < widths->columns; column++) {
        State to = (State)pane->first_column + (State)column;
        Style style = state_style(document, to) | (to == cursor_get(pane).to ? STYLE_BOLD : 0);

        /* In a narrow column an ellipsis would take too much of the name. */
        const char *whole = draft_name(document->draft, to);
        const char *end =
            display_prefix_end(whole, widths->pitch > 4 ? G_MAXINT : widths->pitch - 1);
        g_autofree char *name = g_strndup(whole, (size_t)(end - whole));
        area_text_right(line, column_right(widths, column - 1) + 1, 0, widths->pitch - 1, style,
                        name);
    }
}

/* Gives the x of the number's first character. */
static int paint_cell(GraphPane *pane, Area line, const Widths *widths, int column, State from)
{
    const Draft *draft = pane->document->draft;
    State to = (State)pane->first_column + (State)column;
    Cell cell = draft_cell(draft, from, to);
    int room = MIN(widths->number - cell.starred, LONGEST_NUMBER),
        right = column_right(widths, column);
    NumberText text = draft_show_number(draft, from, &cell, (size_t)room);
    Style style = cell.value < 0 ? STYLE_BAD : cell.value == 0 ? STYLE_FAINT : STYLE_PLAIN;
    int left = MAX(right - display_width(text.text) - cell.starred, right - widths->pitch + 1);
    area_printf(area_part(line, left, 0, right - left, 1), 0, 0, style, "%s%s",
                cell.starred ? "*" : "", text.text);
    panel_add_hotspot(pane, PANEL_MATRIX,
                      area_part(line, right - widths->pitch, 0, widths->pitch, 1),
                      cursor_on_cell(from, to));
    return left;
}

static void paint_row(GraphPane *pane, Area line, const Widths *widths, State from)
{
    const Document *document = pane->document;
    Cursor cursor = cursor_get(pane);
    NumberText fault = drawing_fault(&pane->drawing, pane->document, from);
    Style style = *fault.text           ? STYLE_BAD
                  : from == DRAFT_START ? STYLE_FAINT
                                        : state_style(document, from);
    const char *start = widths->names >= 7 ? "start π" : "start";
    area_text_left(line, 0, 0, widths->names, style | (from == cursor.from ? STYLE_BOLD : 0),
                   from == DRAFT_START ? start : draft_name(document->draft, from));
    if (*fault.text && widths->fault)
        area_text_right(line, line.width - widths->fault, 0, widths->fault - 1,
                        STYLE_BAD | STYLE_BOLD, fault.text);
    if (from == DRAFT_START && cursor.from != from &&
        draft_row_length(document->draft, from) == 0) {
        area_text(line, widths->names + 2, 0, STYLE_FAINT, "the first state");
        panel_add_hotspot(pane, PANEL_MATRIX, line, cursor_on_cell(from, 0));
        return;
    }
    for (int column = 0; column < widths->columns; column++) {
        int left = paint_cell(pane, line, widths, column, from),
            right = column_right(widths, column);
        if (from != cursor.from || pane->first_column + (size_t)column != cursor.to ||
            pane->focus == PANEL_LONG_RUN)
            continue;
        area_put(line, left - 1, 0, STYLE_PLAIN, '[');
        area_put(line, right, 0, STYLE_PLAIN, ']');
        area_restyle(area_part(line, left - 1, 0, right - left + 2, 1),
                     STYLE_ACCENT | (pane->focus == PANEL_MATRIX ? STYLE_REVERSE : STYLE_BOLD));
    }
}

static bool shows_a_fault(const GraphPane *pane, int rows)
{
    for (int y = 0; y < rows; y++)
        if (*drawing_fault(&pane->drawing, pane->document, (State)pane->first_row + (State)y).text)
            return true;
    return *drawing_fault(&pane->drawing, pane->document, DRAFT_START).text;
}

void matrix_paint(GraphPane *pane, Area area)
{
    const Draft *draft = pane->document->draft;
    State size = draft_size(draft);
    Area inside = panel_open(pane, PANEL_MATRIX, area, "matrix A");
    if (size == 0 || inside.height < 3)
        return;
    Cursor cursor = cursor_get(pane);
    int rows = (int)MIN(size, (State)inside.height - 2);
    State row = cursor.from == DRAFT_START ? (State)pane->first_row : cursor.from;
    pane->first_row = scroll_follow(pane->first_row, row, rows, size);

    Widths widths = measure(draft);
    widths.fault = shows_a_fault(pane, rows) ? FAULT_WIDTH : 0;
    fit(&widths, inside.width, size);
    pane->first_column = scroll_follow(pane->first_column, cursor.to, widths.columns, size);

    /* The cursor's last bracket takes the margin. */
    inside = area_part(area, 2, 1, inside.width + 1, inside.height);
    paint_header(pane, area_cut_top(&inside, 1), &widths);
    for (int y = 0; y < rows; y++)
        paint_row(pane, area_cut_top(&inside, 1), &widths, (State)pane->first_row + (State)y);
    area_cut_top(&inside, inside.height > 1);
    paint_row(pane, area_cut_top(&inside, 1), &widths, DRAFT_START);

    scroll_paint(area, pane->first_row, rows, size);
    if ((State)widths.columns < size) {
        g_autofree char *range =
            g_strdup_printf("columns %s-%s of %s", number_grouped(pane->first_column + 1).text,
                            number_grouped(pane->first_column + (size_t)widths.columns).text,
                            number_grouped(size).text);
        panel_footnote(area, range);
    } else if (pane->focus == PANEL_MATRIX) {
        panel_footnote(area, "* star  = scale  A power");
    }
}
