/* The matrix panel: a row a state, then the start. It scrolls both ways. */
#include "base/display.h"
#include "options/notation.h"
#include "tui/panes/graph/cursor.h"
#include "tui/panes/graph/question.h"
#include "tui/widgets/scroll.h"

#include <math.h>
#include <string.h>

/* A larger matrix scrolls anyway, so its numbers and names are not measured. */
#define MOST_MEASURED 24

enum {
    LONGEST_NUMBER = 7,
    ROUNDED_NUMBER = 5,
    SHORTEST_NUMBER = 3,
    LONGEST_HEADING = 9,
    LONGEST_NAME = 12,
    FULL_LABEL = 8, /* of the start's row */
    SHORTEST_NAME = 3,
    FRAME_WIDTH = 4,
    MOST_COLUMNS = 64,
    LEAST_GRAPH = 30,
};

/* How many columns show depends on the states and the room alone, never on the numbers. */
typedef struct {
    int names; /* of the first column */
    int columns;
    int gap; /* 2 leaves room for the cursor's brackets */
    int cells[MOST_COLUMNS];
    int rounded;  /* the width to which every number is rounded; 0 while they stand as typed */
    bool percent; /* they are rounded as percentages, and the title has the sign */
} Widths;

static int longest_name(const Draft *draft)
{
    State size = draft_size(draft);
    int longest = size > 0 ? display_width(draft_name(draft, size - 1)) : 0;
    for (State s = 0; s < MIN(size, MOST_MEASURED); s++)
        longest = MAX(longest, display_width(draft_name(draft, s)));
    return MIN(longest, LONGEST_NAME);
}

static int shortest_name(const Draft *draft)
{
    return CLAMP(longest_name(draft), display_width("x₀"), SHORTEST_NAME);
}

/* With its star. One that must be rounded anyway may as well leave room for the others. */
static int number_width(const Draft *draft, State from, State to)
{
    Cell cell = draft_cell(draft, from, to);
    int width = display_width(draft_show_number(draft, from, &cell, 3 * LONGEST_NUMBER).text);
    return is_overdrawn(cell) ? 1
                              : (width > LONGEST_NUMBER ? ROUNDED_NUMBER : width) + cell.starred;
}

static int column_width(const Draft *draft, State to)
{
    State size = draft_size(draft);
    if (size > MOST_MEASURED)
        return ROUNDED_NUMBER;
    int width = number_width(draft, DRAFT_START, to);
    for (State from = 0; from < size; from++)
        width = MAX(width, number_width(draft, from, to));
    return width;
}

/* It has room for numbers that are yet to be typed, so that the panels stay where they are. */
static int roomy_cell(const Draft *draft)
{
    int width = CLAMP(longest_name(draft), ROUNDED_NUMBER, LONGEST_HEADING);
    for (State to = 0; to < MIN(draft_size(draft), MOST_MEASURED); to++)
        width = MAX(width, column_width(draft, to));
    return width;
}

Spot matrix_wanted_size(const Draft *draft)
{
    int size = (int)MIN(draft_size(draft), 1000), names = MAX(longest_name(draft), FULL_LABEL - 1);
    return (Spot){names + size * (roomy_cell(draft) + 2) + FRAME_WIDTH, size + 5};
}

int matrix_claimed_width(const GraphPane *pane)
{
    if (!pane->sized || pane->focus != PANEL_MATRIX)
        return 0;
    return MIN(matrix_wanted_size(pane->document->draft).x, pane->area.width - LEAST_GRAPH);
}

/* All of them if they can be squeezed in; else as many as have room for a rounded number. */
static int count_columns(const Draft *draft, int width)
{
    int size = (int)MIN(draft_size(draft), 1000), name = longest_name(draft);
    if (size <= MOST_MEASURED && shortest_name(draft) + size * (SHORTEST_NUMBER + 1) <= width)
        return size;
    int names = CLAMP(name, SHORTEST_NAME, MAX(width / 4, SHORTEST_NAME));
    int pitch = CLAMP(name, ROUNDED_NUMBER, size > MOST_MEASURED ? 8 : 6) + 1;
    return CLAMP((width - names) / pitch, 1, MIN(size, MOST_COLUMNS));
}

static int column_right(const Widths *widths, int column)
{
    int right = widths->names;
    for (int i = 0; i <= column; i++)
        right += widths->gap + widths->cells[i];
    return right;
}

static int spare_width(const Widths *widths, int width)
{
    return width - column_right(widths, widths->columns - 1);
}

/* Evens the columns out: narrows the widest ones to fit, or widens the narrowest up to `most`. */
static void level(Widths *widths, int width, int most)
{
    for (int spare; (spare = spare_width(widths, width)) != 0;) {
        int *chosen = widths->cells, step = spare > 0 ? 1 : -1;
        for (int *cell = chosen; cell < widths->cells + widths->columns; cell++)
            if (*cell * step < *chosen * step)
                chosen = cell;
        if (spare > 0 ? *chosen >= most : *chosen <= 1)
            return;
        *chosen += step;
    }
}

/* Takes `amount` for something, if that much is spare. */
static void grant(Widths *widths, int width, int *part, int amount)
{
    int before = *part;
    *part = MAX(before, amount);
    if (spare_width(widths, width) < 0)
        *part = before;
}

/* The numbers come first. What they leave goes to the names and to wider gaps. */
static void fit(Widths *widths, const GraphPane *pane, int width)
{
    const Draft *draft = pane->document->draft;
    int name = longest_name(draft);
    for (int i = 0; i < widths->columns; i++)
        widths->cells[i] = widths->rounded
                               ? ROUNDED_NUMBER
                               : column_width(draft, (State)pane->first_column + (State)i);
    level(widths, width, SHORTEST_NUMBER);
    for (int names = SHORTEST_NAME; names <= MIN(name, ROUNDED_NUMBER); names++)
        grant(widths, width, &widths->names, names);
    level(widths, width, MIN(name, ROUNDED_NUMBER));
    grant(widths, width, &widths->gap, 2);
    for (int names = SHORTEST_NAME; names <= name; names++)
        grant(widths, width, &widths->names, names);
    level(widths, width, MIN(name, LONGEST_HEADING));
    grant(widths, width, &widths->names, ROUNDED_NUMBER);
    grant(widths, width, &widths->names, FULL_LABEL - 1);
    level(widths, width, roomy_cell(draft));
}

/* Numbers rounded one by one would mix notations, as 5.52% does when it becomes 0.06 beside a
 * 0.06%. So if the room is too small for one that is in sight, all are rounded alike. */
static void choose_notation(Widths *widths, const GraphPane *pane, int width, int rows)
{
    const Draft *draft = pane->document->draft;
    bool squeezed = false, overlong = false, percent = false;
    for (int y = 0; y <= rows; y++)
        for (int column = 0; column < widths->columns; column++) {
            State from = y < rows ? (State)pane->first_row + (State)y : DRAFT_START;
            Cell cell = draft_cell(draft, from, (State)pane->first_column + (State)column);
            NumberText typed = draft_show_number(draft, from, &cell, 3 * LONGEST_NUMBER);
            int length = is_overdrawn(cell) ? 1 : display_width(typed.text);
            percent |= strchr(typed.text, '%') != NULL;
            overlong |= length > LONGEST_NUMBER;
            squeezed |= length <= LONGEST_NUMBER &&
                        length - g_str_has_prefix(typed.text, "0.") > widths->cells[column];
        }
    if (!squeezed && !(percent && overlong))
        return;
    *widths = (Widths){shortest_name(draft), widths->columns, .gap = 1, .rounded = ROUNDED_NUMBER,
                       .percent = percent};
    fit(widths, pane, width);
    for (int column = 0; column < widths->columns; column++)
        widths->rounded = MIN(widths->rounded, widths->cells[column]);
}

/* With as many decimals as fit. What only rounds to impossible or to certain says so. */
static NumberText rounded_text(const Cell *cell, const Widths *widths, int room)
{
    double certain = widths->percent ? 100 : 1, value = cell->value * certain;
    NumberText number, shown;
    const char *bare;
    int places = value == floor(value) ? 0 : widths->rounded;
    do {
        char format[16];
        g_snprintf(format, sizeof format, "%%.%df", places);
        g_ascii_formatd(number.text, sizeof number.text, format, value);
        bare = number.text + g_str_has_prefix(number.text, "0.");
    } while (display_width(bare) > widths->rounded && places-- > 0);
    double read = g_ascii_strtod(number.text, NULL);
    if (read != value && read == 0) {
        number = number_rounded(value, 1);
        bare = display_width(number.text) <= room ? number.text : "≈0";
    } else if (read != value && read == certain) {
        bare = !widths->percent ? "≈1" : value < certain ? ">99" : "≈100";
    }
    g_snprintf(shown.text, sizeof shown.text, "%s%.20s",
               cell->starred && display_width(bare) < room ? "*" : "", bare);
    return shown;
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
        int room = widths->cells[column] + widths->gap - 1;
        const char *end = display_prefix_end(whole, room > 4 ? G_MAXINT : room);
        g_autofree char *name = g_strndup(whole, (size_t)(end - whole));
        area_text_right(line, column_right(widths, column) - room, 0, room, style, name);
    }
}

/* In a narrow column the 0 before the point goes first, then the star, and only then digits. */
static NumberText cell_text(const Draft *draft, State from, const Cell *cell, int room)
{
    if (is_overdrawn(*cell))
        return (NumberText){"*"};
    size_t most =
        (size_t)(room < ROUNDED_NUMBER ? room : MIN(room - cell->starred, LONGEST_NUMBER));
    NumberText number = draft_show_number(draft, from, cell, most + (room < ROUNDED_NUMBER));
    if (display_width(number.text) > room && !g_str_has_prefix(number.text, "0."))
        number = draft_show_number(draft, from, cell, most);
    int excess = display_width(number.text) + cell->starred - room;
    bool bare = excess > 0 && g_str_has_prefix(number.text, "0.");
    if (excess > cell->starred && strstr(number.text, "e-")) /* a cut exponent is another number */
        return (NumberText){"≈0"};
    NumberText shown;
    g_snprintf(shown.text, sizeof shown.text, "%s%.20s", cell->starred && excess <= bare ? "*" : "",
               number.text + bare);
    return shown;
}

/* The cursor's cell shows the end of what is being typed. */
static void paint_cell(GraphPane *pane, Area line, const Widths *widths, int column, State from)
{
    const Draft *draft = pane->document->draft;
    State to = (State)pane->first_column + (State)column;
    Cursor cursor = cursor_get(pane);
    bool selected = from == cursor.from && to == cursor.to && pane->focus != PANEL_LONG_RUN;
    Cell cell = draft_cell(draft, from, to);
    int room = widths->cells[column], right = column_right(widths, column);
    NumberText number = widths->rounded && !is_overdrawn(cell)
                            ? rounded_text(&cell, widths, room)
                            : cell_text(draft, from, &cell, room);
    const char *typed = selected ? question_number(pane) : NULL,
               *text = typed ? typed : number.text;
    for (glong extra = typed ? g_utf8_strlen(typed, -1) - room : 0; extra > 0; extra--)
        text = g_utf8_next_char(text);
    Style style = cell.value < 0 ? STYLE_BAD : cell.value == 0 ? STYLE_FAINT : STYLE_PLAIN;
    area_text_right(line, right - room, 0, room, style, text);
    panel_add_hotspot(pane, PANEL_MATRIX,
                      area_part(line, right - room - widths->gap, 0, room + widths->gap, 1),
                      cursor_on_cell(from, to));
    if (!selected)
        return;

    /* Brackets would join the number to its neighbours where the gaps are narrow. */
    bool bracketed = widths->gap > 1;
    int left = bracketed ? right - MIN(display_width(text), room) - 1 : right - room;
    if (bracketed) {
        area_put(line, left, 0, STYLE_PLAIN, '[');
        area_put(line, right++, 0, STYLE_PLAIN, ']');
    }
    area_restyle(area_part(line, left, 0, right - left, 1),
                 STYLE_ACCENT |
                     (pane->focus == PANEL_MATRIX || !bracketed ? STYLE_REVERSE : STYLE_BOLD));
}

static void paint_row(GraphPane *pane, Area line, const Widths *widths, State from)
{
    const Document *document = pane->document;
    Cursor cursor = cursor_get(pane);
    NumberText fault = drawing_fault(&pane->drawing, pane->document, from);
    Style style = *fault.text           ? STYLE_BAD
                  : from == DRAFT_START ? STYLE_FAINT
                                        : state_style(document, from);
    int label = widths->names + (from == DRAFT_START ? widths->gap - 1 : 0);
    const char *start = label >= FULL_LABEL ? "start x₀" : label >= ROUNDED_NUMBER ? "start" : "x₀";
    area_text_left(line, 0, 0, label, style | (from == cursor.from ? STYLE_BOLD : 0),
                   from == DRAFT_START ? start : draft_name(document->draft, from));
    int end = column_right(widths, widths->columns - 1);
    if (*fault.text && line.width - end > display_width(fault.text) + 2)
        area_text(line, end + 2, 0, STYLE_BAD | STYLE_BOLD, fault.text);
    else if (*fault.text)
        area_put(line, line.width - 1, 0, STYLE_BAD | STYLE_BOLD, '!');
    if (from == DRAFT_START && cursor.from != from &&
        draft_row_length(document->draft, from) == 0) {
        area_text(line, widths->names + 2, 0, STYLE_FAINT, "the first state");
        panel_add_hotspot(pane, PANEL_MATRIX, line, cursor_on_cell(from, 0));
        return;
    }
    for (int column = 0; column < widths->columns; column++)
        paint_cell(pane, line, widths, column, from);
}

void matrix_paint(GraphPane *pane, Area area)
{
    const Draft *draft = pane->document->draft;
    State size = draft_size(draft);
    g_autofree char *title = g_strconcat("matrix ", matrix_letter(), NULL);
    Area inside = panel_open(pane, PANEL_MATRIX, area, title);
    if (size == 0 || inside.height < 3)
        return;
    Cursor cursor = cursor_get(pane);
    int rows = (int)MIN(size, (State)inside.height - 2);
    State row = cursor.from == DRAFT_START ? (State)pane->first_row : cursor.from;
    pane->first_row = scroll_follow(pane->first_row, row, rows, size);

    Widths widths = {shortest_name(draft), .columns = count_columns(draft, inside.width), .gap = 1};
    pane->first_column = scroll_follow(pane->first_column, cursor.to, widths.columns, size);
    fit(&widths, pane, inside.width);
    choose_notation(&widths, pane, inside.width, rows);
    if (widths.percent) {
        g_autofree char *longer = g_strconcat(title, ", in %", NULL);
        panel_open(pane, PANEL_MATRIX, area, longer);
    }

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
        panel_footnote(area, "+ states  * star  = scale");
    }
}
