/* Climbs among the routes of a transposition by how often runs of symbols repeat. */
#include "cipher/kinds/plaintext.h"
#include "cipher/kinds/transposition.h"

#define SAMPLE 900 /* units that are read */
#define SYMBOLS 32 /* that are told apart */
#define MARK (SYMBOLS - 1)
#define MOST_COLUMNS 12
#define CLIMBS 4
#define PATIENCE 3 /* failed moves that end a climb, for each pair of columns */
#define ROUTES 3

typedef struct {
    guint8 *symbols;
    guint32 count;
    guint16 pairs[SYMBOLS * SYMBOLS], triples[SYMBOLS * SYMBOLS * SYMBOLS]; /* all 0 between uses */
    Cost saving[SAMPLE]; /* on a run that has occurred so often before */
    GArray *best;
} Repeats;

/* The cost of the key, less what a model that learns the runs as it reads would save. */
static PricedKey price(Repeats *repeats, const GeneralKey *key)
{
    guint32 length = MIN(repeats->count, SAMPLE), runs[SAMPLE], run = 0;
    Cost saved = 0;
    Route route = route_new(key, repeats->count);
    route_follow(&route, 0, length, runs);
    for (guint32 i = 0; i < length; i++) {
        runs[i] = run =
            (run * SYMBOLS + repeats->symbols[runs[i]]) % G_N_ELEMENTS(repeats->triples);
        saved += repeats->saving[repeats->pairs[run % G_N_ELEMENTS(repeats->pairs)]++];
        saved += repeats->saving[repeats->triples[run]++];
    }
    memset(repeats->pairs, 0, sizeof repeats->pairs);
    for (guint32 i = 0; i < length; i++)
        repeats->triples[runs[i]] = 0;
    Cost cost = transposition_cost(key);
    return (PricedKey){{*key, cost}, cost - saved};
}

static void try_unkeyed(const GeneralKey *key, void *data)
{
    Repeats *repeats = data;
    PricedKey priced = price(repeats, key);
    g_array_append_val(repeats->best, priced);
    if (repeats->best->len > 8 * ROUTES)
        priced_keys_trim(repeats->best, 1, 0);
}

static PricedKey climb(Repeats *repeats, GeneralKey key, Random *random)
{
    columns_shuffle(&key, random);
    PricedKey best = price(repeats, &key);
    for (guint failed = 0; failed < PATIENCE * key.period * key.period; failed++) {
        key = best.found.key;
        columns_move(&key, random);
        PricedKey next = price(repeats, &key);
        if (next.total < best.total) {
            best = next;
            failed = 0;
        }
    }
    return best;
}

static void try_keyed(Repeats *repeats, const GeneralKey *form, Random *random)
{
    PricedKey best = climb(repeats, *form, random);
    for (int i = 1; i < CLIMBS; i++) {
        PricedKey next = climb(repeats, *form, random);
        best = next.total < best.total ? next : best;
    }
    g_array_append_val(repeats->best, best);
}

GArray *repeat_search(const GeneralKey *form, Ciphertext ciphertext, const Progress *progress)
{
    g_autoptr(GArray) units = transposition_units(form, ciphertext.message);
    g_autofree guint8 *symbols = g_malloc(units->len);
    for (guint i = 0; i < units->len; i++) {
        const Piece *piece = &ciphertext.message->pieces[g_array_index(units, guint32, i)];
        symbols[i] = piece_is_symbol(piece) ? piece->symbol % MARK : MARK;
    }
    g_autofree Repeats *repeats = g_new0(Repeats, 1);
    repeats->symbols = symbols;
    repeats->count = units->len;
    for (guint seen = 0; seen < SAMPLE; seen++)
        repeats->saving[seen] = NATS(log1p(seen));
    repeats->best = g_array_new(FALSE, FALSE, sizeof(PricedKey));
    GeneralKey key = *form;
    for (int from_end = 0; from_end <= 1; from_end++) {
        key.from_end = from_end;
        transposition_each_unkeyed(&key, units->len, try_unkeyed, repeats);
    }
    priced_keys_trim(repeats->best, 1, 0);
    Random random = random_seeded(0, 0);
    for (key.period = 2; key.period <= MOST_COLUMNS && !progress_is_cancelled(progress);
         key.period++)
        for (Pattern pattern = PATTERN_COLUMNS; pattern <= PATTERN_BLOCKS; pattern++)
            for (int from_end = 0; from_end <= (units->len % key.period > 0); from_end++) {
                key.variant = (guint8)(form->variant | pattern);
                key.from_end = from_end;
                try_keyed(repeats, &key, &random);
            }
    priced_keys_trim(repeats->best, ROUTES, COST_INFINITE);
    return repeats->best;
}
