#include "tui/panes/evolve/paint.h"

#include "base/display.h"
#include "tui/panes/evolve/words.h"

#include <math.h>

#define LABEL_WIDTH 7

static int column_of(Area line, double point)
{
    return (int)lround(point * (line.width - 1));
}

/* The ways out of a state as shares of one line, each with its name, and the one on which the
 * draw or the throws `fell` made heavy. */
static void paint_ways(const Walker *walker, Area line, State from, DiceStretch fell)
{
    const Chain *chain = walker->chain;
    State chosen = fell.high - fell.low < 1 ? dice_outcome(chain, from, fell) : NO_STATE;
    area_fill(area_part(line, 0, 0, line.width, 1), STYLE_FAINT, U'─');
    double low = 0;
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        int left = column_of(line, low), right = column_of(line, low += chain->probability[e]);
        const char *name = chain->names[chain->target[e]];
        bool is_chosen = chain->target[e] == chosen;
        Style style = is_chosen ? STYLE_ACCENT | STYLE_BOLD : STYLE_PLAIN;
        Area share = area_part(line, left + 1, 0, right - left - 1, 1);
        if (is_chosen)
            area_fill(share, STYLE_ACCENT, U'━');
        g_autofree char *padded = share.width >= 2 ? g_strdup_printf(" %s ", name) : NULL;
        if (padded && display_width(padded) <= share.width)
            area_text(share, (share.width - display_width(padded)) / 2, 0, style, padded);
        else if (padded)
            area_text(share, 0, 0, style, name);
        area_put(line, right, 0, STYLE_FAINT, U'┼');
    }
    area_put(line, 0, 0, STYLE_FAINT, U'├');
    area_put(line, line.width - 1, 0, STYLE_FAINT, U'┤');
}

static void paint_fall(const Walker *walker, Area line)
{
    int left = column_of(line, walker->landed.low), right = column_of(line, walker->landed.high);
    g_autofree char *label =
        g_strdup(walker->cause == CAUSE_DRAW   ? number_rounded(walker->landed.low, 3).text
                 : walker->sides != COIN_SIDES ? number_whole(walker->face + 1).text
                 : walker->face                ? "heads"
                                               : "tails");
    int width = display_width(label);
    if (right - left < width + 2) {
        area_fill(area_part(line, left, 0, right - left + 1, 1), STYLE_ACCENT, U'▲');
        area_text(line, right + 2 + width <= line.width ? right + 2 : left - 1 - width, 0,
                  STYLE_ACCENT, label);
        return;
    }
    area_fill(area_part(line, left, 0, right - left, 1), STYLE_ACCENT, U'─');
    area_put(line, left, 0, STYLE_ACCENT, U'└');
    area_put(line, right, 0, STYLE_ACCENT, U'┘');
    area_printf(line, (left + right - width) / 2, 0, STYLE_ACCENT | STYLE_BOLD, " %s ", label);
}

/* As much of the trail's end as fits, in reading order. */
static void paint_trail(const Evolve *evolve, Area area)
{
    const Walker *walker = evolve->walker;
    const char *const *names = walker->chain->names;
    size_t count = 0;
    for (int row = 0, used = 2; count <= walker_steps(walker); count++) {
        int width = display_width(names[walker_place(walker, count)]) + 1;
        if (count > 0 && used + width > area.width) {
            if (++row >= area.height)
                break;
            used = 2;
        }
        used += width;
    }
    int x = count <= walker_steps(walker) ? area_text(area, 0, 0, STYLE_FAINT, "… ") : 0, y = 0;
    while (count-- > 0) {
        State state = walker_place(walker, count);
        if (x > 2 && x + display_width(names[state]) > area.width) {
            x = 0;
            y++;
        }
        Style style =
            walker->chain->size <= SERIES_COUNT ? evolve_colour(evolve, state) : STYLE_PLAIN;
        x = area_text(area, x, y, count ? style : STYLE_ACCENT | STYLE_REVERSE, names[state]) + 1;
    }
}

void trail_paint(const Evolve *evolve, Area box)
{
    const Walker *walker = evolve->walker;
    bool has_moved = walker->cause != CAUSE_NONE;
    State from = has_moved ? walker->left : walker_place(walker, 0);
    g_autofree char *title =
        g_strdup_printf("the ways out of %s, on a line from 0 to 1", walker->chain->names[from]);
    Area inside = area_box(box, title);
    int gap = inside.height >= 7;
    paint_ways(walker, area_cut_top(&inside, 1), from, has_moved ? walker->landed : WHOLE_LINE);
    Area fall = area_cut_top(&inside, 1 + gap);
    if (has_moved)
        paint_fall(walker, fall);

    if (inside.height > 1) {
        g_autoptr(GString) rule = g_string_new(NULL);
        words_for_rule(evolve, rule);
        Area row = area_cut_top(&inside, 1 + gap);
        area_text(row, 0, 0, STYLE_FAINT, "next");
        area_text(row, LABEL_WIDTH, 0, STYLE_PLAIN, rule->str);
    }
    area_text(area_cut_left(&inside, LABEL_WIDTH), 0, 0, STYLE_FAINT, "trail");
    paint_trail(evolve, inside);
}
