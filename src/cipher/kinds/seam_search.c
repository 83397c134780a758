/* Orders the long columns of a plaintext by the few letters on either side of each seam. */
#include "cipher/kinds/transposition.h"

#define SEAM 5 /* units on each side */
#define CLIMBS 24
#define MOVES 4 /* in a climb, for each pair of columns */

typedef struct {
    Cost cost[COLUMNS_MAX_SOUGHT][COLUMNS_MAX_SOUGHT]; /* of one turn's column after another's */
} Seams;

static Seams measure(const Scramble *scramble, guint width)
{
    Seams seams = {0};
    for (guint a = 0; a < width; a++)
        for (guint b = 0; b < width; b++) {
            guint last = a + (scramble->count - 1 - a) / width * width;
            guint8 digits[2 * SEAM];
            for (guint i = 0; i < SEAM; i++) {
                digits[SEAM - 1 - i] = scramble->digits[last - i * width];
                digits[SEAM + i] = scramble->digits[b + i * width];
            }
            seams.cost[a][b] = grams_cost(scramble->grams, digits, sizeof digits) -
                               grams_cost(scramble->grams, digits, SEAM) -
                               grams_cost(scramble->grams, digits + SEAM, SEAM);
        }
    return seams;
}

static Cost price(const Seams *seams, const GeneralKey *key)
{
    Cost cost = 0;
    for (guint column = 1; column < key->period; column++)
        cost += seams->cost[key->places[column - 1]][key->places[column]];
    return cost;
}

static bool is_listed(const GArray *priced, guint from, const GeneralKey *key)
{
    for (guint i = from; i < priced->len; i++)
        if (memcmp(g_array_index(priced, PricedKey, i).found.key.places, key->places,
                   key->period) == 0)
            return true;
    return false;
}

void seam_search(const Scramble *scramble, PricedKey plain, GArray *priced)
{
    GeneralKey key = plain.found.key;
    bool by_rows = (key.variant & PATTERN_MASK) == PATTERN_ROWS;
    if (!(key.variant & ROUTE_IN_ORDER) || key.reversed ||
        (!by_rows && scramble->count % key.period > 0))
        return;
    key.period = by_rows ? key.period : scramble->count / key.period;
    key.variant = (guint8)((key.variant & ~ROUTE_IN_ORDER) | PATTERN_ROWS);
    if (key.period > COLUMNS_MAX_SOUGHT || scramble->count / key.period < SEAM)
        return;
    Seams seams = measure(scramble, key.period);
    for (guint column = 0; column < key.period; column++)
        key.places[column] = (guint8)column;
    Cost dearer = transposition_cost(&key);
    Cost seamless = plain.total + dearer - price(&seams, &key);
    Random random = random_seeded(0, 0);
    for (guint climb = 0, first = priced->len; climb < CLIMBS; climb++) {
        columns_shuffle(&key, &random);
        for (guint move = 0; move < MOVES * key.period * key.period; move++) {
            GeneralKey next = key;
            columns_move(&next, &random);
            key = price(&seams, &next) < price(&seams, &key) ? next : key;
        }
        PricedKey found = {{key, plain.found.cost + dearer}, seamless + price(&seams, &key)};
        if (found.total < plain.total && !is_listed(priced, first, &key))
            g_array_append_val(priced, found);
    }
}
