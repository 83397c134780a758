#include "cipher/search/plan.h"

#define MARGIN (GRAM_MAX_ORDER - 1)
#define OUTSIDE (SYMBOL_BREAK + 1) /* a place before the text or after it */

/* What a known neighbour tells about a letter, by its distance, beside the letter's own 1. */
#define NEIGHBOUR_WORTH 1.5
#define NEIGHBOUR_DECAY 0.6
#define BREAK_WORTH 0.5

typedef struct {
    const Puzzle *puzzle;
    const CipherKey *start;
    guint8 *text; /* the sample, between margins */
    size_t length;
    bool known[OUTSIDE + 1];
} Planner;

/* The free symbol whose letter the known ones say most about. */
static int next_symbol(const Planner *planner)
{
    double worth[OUTSIDE + 1] = {0};
    for (size_t i = MARGIN; i < planner->length - MARGIN; i++) {
        if (planner->known[planner->text[i]])
            continue;
        double sum = 1, weight = NEIGHBOUR_WORTH;
        for (size_t distance = 1; distance < planner->puzzle->grams->order; distance++) {
            guint8 left = planner->text[i - distance], right = planner->text[i + distance];
            sum +=
                weight * (left == SYMBOL_BREAK ? BREAK_WORTH
                                               : planner->known[left] || left == planner->text[i]);
            sum += weight * (right == SYMBOL_BREAK ? BREAK_WORTH : planner->known[right]);
            weight *= NEIGHBOUR_DECAY;
        }
        worth[planner->text[i]] += sum;
    }
    int best = NO_SYMBOL;
    for (int symbol = 0; symbol < planner->start->symbols; symbol++)
        if (!planner->known[symbol] && (best == NO_SYMBOL || worth[symbol] > worth[best]))
            best = symbol;
    return best;
}

/* The gram that ends at `last`. */
static GramTerm make_term(const Planner *planner, const guint8 *last, guint8 new_symbol)
{
    const Grams *grams = planner->puzzle->grams;
    GramTerm term = {.weight = 1};
    guint used = 0;
    for (guint32 stride = 1; stride < grams->size; stride *= grams->radix, last--) {
        if (*last == new_symbol) {
            term.new_stride += stride;
        } else if (*last == SYMBOL_BREAK) {
            term.fixed += stride * (grams->radix - 1);
        } else if (*last != OUTSIDE && cipher_key_is_locked(planner->start, *last)) {
            term.fixed += stride * (planner->start->plain[*last] + 1U);
        } else if (planner->known[*last]) {
            term.symbol[used] = *last;
            term.stride[used++] = stride;
        }
    }
    return term;
}

static int compare_terms(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(GramTerm, weight));
}

static GArray *make_terms(const Planner *planner, guint8 symbol)
{
    GArray *terms = g_array_new(FALSE, FALSE, sizeof(GramTerm));
    guint reach = 0; /* how many more grams hold the latest occurrence */
    for (size_t i = MARGIN; i < planner->length && planner->text[i] != OUTSIDE; i++) {
        guint8 last = planner->text[i];
        reach = last == symbol ? planner->puzzle->grams->order : reach - (reach > 0);
        bool tells = last == symbol || planner->known[last] || planner->puzzle->spaced;
        if (reach > 0 && tells) {
            GramTerm term = make_term(planner, planner->text + i, symbol);
            g_array_append_val(terms, term);
        }
    }
    g_array_sort(terms, compare_terms);
    GramTerm *all = (GramTerm *)terms->data;
    guint kept = 0;
    for (guint i = 0; i < terms->len; i++)
        if (kept > 0 && compare_terms(&all[kept - 1], &all[i]) == 0 &&
            all[kept - 1].weight < TERM_MAX_WEIGHT)
            all[kept - 1].weight++;
        else
            all[kept++] = all[i];
    return g_array_set_size(terms, kept);
}

SearchPlan plan_make(const Puzzle *puzzle, const CipherKey *start)
{
    const Passage *sample = &puzzle->sample;
    size_t length = MARGIN + sample->length + MARGIN;
    g_autofree guint8 *text = g_malloc(length);
    memset(text, OUTSIDE, length);
    memcpy(text + MARGIN, sample->text, sample->length);
    if (puzzle->spaced)
        text[MARGIN - 1] = SYMBOL_BREAK;
    if (puzzle->spaced && !sample->open_end)
        text[length - MARGIN] = SYMBOL_BREAK;

    Planner planner = {puzzle, start, text, length, {[SYMBOL_BREAK] = true}};
    for (guint symbol = 0; symbol < start->symbols; symbol++)
        planner.known[symbol] = cipher_key_is_locked(start, symbol);
    SearchPlan plan = {0};
    for (int symbol; (symbol = next_symbol(&planner)) != NO_SYMBOL;) {
        plan.steps[plan.count++] = (Step){(guint8)symbol, make_terms(&planner, (guint8)symbol)};
        planner.known[symbol] = true;
    }
    return plan;
}

void plan_clear(SearchPlan *plan)
{
    for (guint i = 0; i < plan->count; i++)
        g_array_unref(plan->steps[i].terms);
}
