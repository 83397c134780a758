#include "chain/run/dice.h"

#include <math.h>

#define SLACK 1e-13 /* 1/6 + 1/6 and 2/6 must count as the same point */
#define FEW_COINS 3

DiceStretch dice_narrow(DiceStretch stretch, unsigned face, unsigned sides)
{
    double part = (stretch.high - stretch.low) / sides;
    return (DiceStretch){stretch.low + face * part, stretch.low + (face + 1) * part};
}

State dice_outcome(const Chain *chain, State from, DiceStretch stretch)
{
    size_t edge = chain->row_start[from], last = chain->row_start[from + 1] - 1;
    double end = chain->probability[edge];
    while (edge < last && end <= stretch.low + SLACK)
        end += chain->probability[++edge];
    return edge == last || stretch.high <= end + SLACK ? chain->target[edge] : NO_STATE;
}

bool dice_coins_suffice(const Chain *chain, State from)
{
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        double parts = ldexp(chain->probability[e], FEW_COINS);
        if (parts != round(parts))
            return false;
    }
    return true;
}

char *dice_rule(const Chain *chain, State from, DiceStretch stretch, unsigned sides)
{
    GString *out = g_string_new(NULL);
    for (unsigned first = 0, end; first < sides; first = end) {
        State to = dice_outcome(chain, from, dice_narrow(stretch, first, sides));
        for (end = first + 1; sides != COIN_SIDES && end < sides; end++)
            if (dice_outcome(chain, from, dice_narrow(stretch, end, sides)) != to)
                break;
        g_string_append(out, first ? ",  " : "");
        if (sides == COIN_SIDES)
            g_string_append(out, first ? "heads" : "tails");
        else
            g_string_append_printf(out, "%u", first + 1);
        if (end > first + 1)
            g_string_append_printf(out, "-%u", end);
        g_string_append_printf(out, " %s%s", to == NO_STATE ? "again" : "→ ",
                               to == NO_STATE ? "" : chain->names[to]);
    }
    return g_string_free(out, false);
}
