#include "tui/panes/graph/drawing.h"

#include "base/display.h"

enum {
    SHORTEST_LABEL = 4,
    LONGEST_LABEL = 7,
    KNOWN_FAULTS = 251
};

/* Judging a long row is too slow to repeat in every frame. */
struct KnownFault {
    State from;
    guint revision;
    NumberText text;
};

void drawing_init(Drawing *drawing)
{
    *drawing = (Drawing){.width = 46,
                         .height = 19,
                         .faults = g_new0(KnownFault, KNOWN_FAULTS),
                         .sources_of = NO_STATE,
                         .sources = g_array_new(false, false, sizeof(State))};
}

void drawing_clear(Drawing *drawing)
{
    drawing_forget(drawing);
    g_array_unref(drawing->sources);
    g_free(drawing->faults);
}

static void drop_layout(Drawing *drawing)
{
    drawing->current = false;
    g_clear_pointer(&drawing->diagram, diagram_free);
    g_clear_pointer(&drawing->layout, layout_free);
}

void drawing_forget(Drawing *drawing)
{
    drop_layout(drawing);
    arrangement_forget(&drawing->arrangement);
}

void drawing_resize(Drawing *drawing, int width, int height)
{
    if (width == drawing->width && height == drawing->height)
        return;
    drawing->width = width;
    drawing->height = height;
    drop_layout(drawing);
}

bool drawing_is_wide(Drawing *drawing, const Document *document)
{
    arrangement_follow(&drawing->arrangement, document);
    return drawing->arrangement.wide;
}

NumberText drawing_loop(const Drawing *drawing, const Draft *draft, State state)
{
    Cell loop = draft_cell(draft, state, state);
    return loop.value == 0 || is_overdrawn(loop)
               ? (NumberText){""}
               : draft_show_number(draft, state, &loop, drawing->label_width);
}

static NumberText row_fault(const Draft *draft, State from)
{
    NumberText fault = {""};
    double sum;
    RowVerdict verdict = draft_check_row(draft, from, &sum);
    if (verdict == ROW_VALID || verdict == ROW_ROUNDED ||
        (verdict == ROW_EMPTY && from == DRAFT_START))
        return fault;
    int digits = 3;
    while (digits < 12 && g_str_equal(number_rounded(sum, digits).text, "1"))
        digits++;
    bool below_zero = verdict == ROW_NEGATIVE && (sum <= 1 || draft_star(draft, from) == NO_STATE);
    g_snprintf(fault.text, sizeof fault.text, below_zero ? "p < 0" : "Σ %.20s",
               number_rounded(sum, digits).text);
    return fault;
}

NumberText drawing_fault(const Drawing *drawing, const Document *document, State from)
{
    KnownFault *known = &drawing->faults[from % KNOWN_FAULTS];
    if (known->from != from || known->revision != document->revision)
        *known = (KnownFault){from, document->revision, row_fault(document->draft, from)};
    return known->text;
}

static Diagram *describe(const Drawing *drawing, const Draft *draft)
{
    Diagram *diagram = diagram_of_draft(draft, drawing->label_width);
    for (State s = 0; diagram && s < draft_size(draft); s++) {
        int loop = display_width(drawing_loop(drawing, draft, s).text);
        int fault = display_width(row_fault(draft, s).text);
        diagram->nodes[s].note_width = MAX(loop ? loop + 1 : 0, MIN(fault, LONGEST_LABEL));
    }
    return diagram;
}

/* Whether most numbers are too long for a label, as fitted or computed ones are. */
static bool is_long_winded(const Draft *draft)
{
    g_autoptr(Diagram) diagram = diagram_of_draft(draft, 2 * LONGEST_LABEL);
    int long_ones = 0;
    for (int e = 0; diagram && e < diagram->edge_count; e++)
        long_ones += diagram_label_width(diagram, e) > LONGEST_LABEL;
    return diagram && 2 * long_ones > diagram->edge_count;
}

static bool has_room(const Drawing *drawing, const Diagram *diagram)
{
    Needs needs = boxes_needs(diagram);
    if (drawing->arrangement.in_row && drawing->arrangement.wide)
        return diagram->node_count * (MAX(needs.note, needs.label) + 3) - 1 <= drawing->width;
    Spot capacity = boxes_capacity(diagram, drawing->width, drawing->height);
    return capacity.x * capacity.y >= diagram->node_count;
}

/* Long numbers are rounded until there is room for every box. */
static Diagram *describe_to_fit(Drawing *drawing, const Draft *draft)
{
    bool roomy =
        drawing->arrangement.wide || drawing->width >= 12 * (int)MIN(draft_size(draft), 100);
    drawing->label_width = (roomy ? LONGEST_LABEL : 5) - (is_long_winded(draft) ? 1u + roomy : 0);
    for (;; drawing->label_width--) {
        Diagram *diagram = describe(drawing, draft);
        if (!diagram || drawing->label_width == SHORTEST_LABEL)
            return diagram;
        if (has_room(drawing, diagram))
            return diagram;
        diagram_free(diagram);
    }
}

const GraphLayout *drawing_layout(Drawing *drawing, const Document *document)
{
    if (drawing->current && drawing->revision == document->revision)
        return drawing->layout;
    drawing->current = true;
    drawing->revision = document->revision;
    arrangement_follow(&drawing->arrangement, document);
    g_autoptr(Diagram) before = drawing->diagram;
    Diagram *diagram = drawing->diagram = describe_to_fit(drawing, document->draft);
    if (before && diagram && drawing->arrangement.edited && diagram_same_shape(before, diagram))
        return drawing->layout;

    g_autoptr(GraphLayout) old = g_steal_pointer(&drawing->layout);
    if (diagram)
        drawing->layout = arrangement_lay_out(&drawing->arrangement, diagram,
                                              (Spot){drawing->width, drawing->height}, old);
    return drawing->layout;
}

const GArray *drawing_sources(Drawing *drawing, const Document *document, State state)
{
    if (drawing->sources_of == state && drawing->sources_revision == document->revision)
        return drawing->sources;
    drawing->sources_of = state;
    drawing->sources_revision = document->revision;
    g_array_set_size(drawing->sources, 0);
    for (State from = 0, size = draft_size(document->draft); from < size; from++)
        if (from != state && draft_cell(document->draft, from, state).value != 0)
            g_array_append_val(drawing->sources, from);
    return drawing->sources;
}
