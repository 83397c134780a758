/* The frequency attack: each symbol's share of the message above its letter's share of the
 * language. */
#include "tui/panes/cipher/panels.h"

#include "base/display.h"

#include <math.h>

#define LABEL_WIDTH 11

static void paint_column(Area area, Style style, double share)
{
    int eighths = (int)ceil(share * area.height * 8);
    for (int y = area.height - 1; eighths > 0; y--, eighths -= 8)
        area_fill(area_part(area, 0, y, area.width, 1), style, 0x2580 + (gunichar)MIN(eighths, 8));
}

void frequencies_paint(const Workbench *self, Area area)
{
    const Message *message = self->message;
    const PairCounts *counts = &self->matrix->counts;
    GeneralKey key = workbench_key(self);
    double total = 1, seen[MESSAGE_MAX_SYMBOLS], expected[MESSAGE_MAX_SYMBOLS], highest = 0;
    for (guint letter = 0; letter < alphabet_key_size(&counts->alphabet, message->spacing);
         letter++)
        total += (double)pair_counts_row(counts, letter);
    int widest = 1;
    for (guint symbol = 0; symbol < message->symbol_count; symbol++) {
        seen[symbol] = (double)message->frequency[symbol] / (double)message->letter_count;
        expected[symbol] = (double)pair_counts_row(counts, key.meaning[symbol]) / total;
        highest = fmax(highest, fmax(seen[symbol], expected[symbol]));
        widest = MAX(widest, display_width(message->name[symbol]));
    }

    Area labels = area_box(area, "how often each symbol occurs, and each letter");
    int bars = (labels.height - 2) / 2;
    area_text(labels, 0, bars - 1, STYLE_FAINT, "message");
    area_text(labels, 0, bars, STYLE_FAINT, "symbol");
    area_text(labels, 0, 2 * bars + 1, STYLE_FAINT, "letter");
    area_text_left(labels, 0, 2 * bars, LABEL_WIDTH - 1, STYLE_FAINT,
                   language_name(self->language));
    Area chart = area_part(labels, LABEL_WIDTH, 0, labels.width, labels.height);
    int pitch = MAX(widest + 1, MIN(4, chart.width / (int)MAX(1, message->symbol_count)));
    for (guint symbol = 0; symbol < message->symbol_count; symbol++) {
        Area column =
            area_part(chart, (int)symbol_rank(message, symbol) * pitch, 0, pitch - 1, chart.height);
        g_autofree char *label = symbol_label(self, symbol);
        paint_column(area_cut_top(&column, bars), style_series(0), seen[symbol] / highest);
        area_text(area_cut_top(&column, 1), 0, 0, STYLE_PLAIN, label);
        paint_column(area_cut_top(&column, bars), style_series(1), expected[symbol] / highest);
        area_text(column, 0, 0, letter_style(self, symbol),
                  alphabet_name(&counts->alphabet, key.meaning[symbol]).text);
    }
}
