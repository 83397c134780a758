/* Chains that count something from 0 to N: a population, balls, coupons, genes. */
#include "chain/make/families/fill.h"

#include "base/list.h"

#include <math.h>
#include <string.h>

#define WRIGHT_FISHER_MAX_GENES 4000u

/* A row that goes one down, one up, or stays. False if the two chances exceed 1. */
static bool set_steps(Draft *draft, State from, const fmpq_t down, const fmpq_t up)
{
    g_auto(Fraction) stay = FRACTION(0, 1);
    fmpq_add(&stay, down, up);
    fill_complement(&stay, &stay);
    if (fmpq_sgn(&stay) < 0)
        return false;
    fill_add(draft, from, from - 1, down);
    fill_add(draft, from, from, &stay);
    fill_add(draft, from, from + 1, up);
    return true;
}

/* One chance for all `count` states, or one for each. */
static Values *read_rates(const FamilyRequest *request, FamilySetting setting, const char *usual,
                          State count, GError **error)
{
    g_auto(GStrv) items = list_split(
        request->settings[setting] ? request->settings[setting] : usual, LIST_OF_NUMBERS);
    guint given = g_strv_length(items);
    if (given != 1 && given != count)
        return fail_null(error, ERROR_USAGE, "%s lists %u chances; give one, or all %u.",
                         family_setting_option(setting), given, count);
    g_autoptr(Values) rates = values_new(given, true);
    for (guint i = 0; i < given; i++)
        if (!fill_parse_chance(setting, items[i], rates->exact + i, error))
            return NULL;
    return g_steal_pointer(&rates);
}

bool fill_birth_death(Draft *draft, const FamilyRequest *request, GError **error)
{
    State top;
    if (!fill_count_to(draft, request, FAMILY_MAX_STATES, &top, error))
        return false;
    g_autoptr(Values) ups = read_rates(request, SETTING_UP, "1/3", top, error);
    g_autoptr(Values) downs = ups ? read_rates(request, SETTING_DOWN, "1/2", top, error) : NULL;
    if (!downs)
        return false;
    fill_title(draft, "Births and deaths, up to %u", top);
    const Fraction never = FRACTION(0, 1);
    for (State i = 0; i <= top; i++) {
        if (!fill_reached(request, draft, i, error))
            return false;
        const fmpq *down = i > 0 ? downs->exact + (i - 1) % downs->count : &never;
        const fmpq *up = i < top ? ups->exact + i % ups->count : &never;
        if (!set_steps(draft, i, down, up))
            return fail(error, ERROR_USAGE,
                        "In state %u, up (%s) and down (%s) add up to more than 1; lower one.", i,
                        number_rounded(number_from_fraction(up), 6).text,
                        number_rounded(number_from_fraction(down), 6).text);
    }
    return true;
}

bool fill_ehrenfest(Draft *draft, const FamilyRequest *request, GError **error)
{
    State balls;
    g_auto(Fraction) move = FRACTION(0, 1), down = FRACTION(0, 1), up = FRACTION(0, 1);
    if (!fill_read_chance(request, SETTING_STAY, &move, error) ||
        !fill_count_to(draft, request, FAMILY_MAX_STATES, &balls, error))
        return false;
    fill_complement(&move, &move);
    fill_title(draft, "Ehrenfest's urns with %u balls", balls);
    for (State i = 0; i <= balls; i++) {
        if (!fill_reached(request, draft, i, error))
            return false;
        fmpq_set_si(&down, i, balls);
        fmpq_mul(&down, &down, &move);
        fmpq_sub(&up, &move, &down);
        set_steps(draft, i, &down, &up);
    }
    return true;
}

bool fill_coupon(Draft *draft, const FamilyRequest *request, GError **error)
{
    State kinds;
    if (!fill_count_to(draft, request, FAMILY_MAX_STATES, &kinds, error))
        return false;
    fill_title(draft, "Collecting %u coupons", kinds);
    for (State i = 0; i <= kinds; i++) {
        if (!fill_reached(request, draft, i, error))
            return false;
        draft_set_ratio(draft, i, i, i, kinds);
        if (i < kinds)
            draft_set_ratio(draft, i, i + 1, kinds - i, kinds);
    }
    return true;
}

/* The row of a count of successes in `trials`, where 0 < chance < 1. */
static void set_binomial(Draft *draft, State from, State trials, const fmpq_t chance, bool exact)
{
    g_auto(Fraction) ratio = FRACTION(0, 1);
    fill_complement(&ratio, chance);
    fmpq_div(&ratio, chance, &ratio);
    g_autoptr(Vector) odds = vector_from_fraction(&ratio, exact);
    g_autoptr(Vector) terms = vector_new(trials + 1, exact), ways = vector_new(2, exact);
    vector_set_integer(terms, 0, 1);
    for (State k = 0; k < trials; k++) {
        vector_set_integer(ways, 0, (int)(trials - k));
        vector_set_integer(ways, 1, (int)k + 1);
        vector_divide(ways, 0, ways, 1);
        vector_scale(ways, odds);
        vector_add_product(terms, k + 1, terms, k, ways, 0);
    }
    fill_row(draft, from, terms);
}

/* The chance that a child has the counted type, which `count` of its `genes` parents have. */
static void inherit(fmpq_t chance, State count, State genes, const fmpq_t fitness,
                    const fmpq_t mutation)
{
    g_auto(Fraction) part = FRACTION(0, 1);
    fmpq_mul_ui(chance, fitness, count);
    fmpq_add_ui(&part, chance, genes - count);
    fmpq_div(chance, chance, &part);
    fmpq_mul_ui(&part, chance, 2); /* p + u(1 - 2p) */
    fill_complement(&part, &part);
    fmpq_addmul(chance, &part, mutation);
}

bool fill_wright_fisher(Draft *draft, const FamilyRequest *request, GError **error)
{
    State genes;
    g_auto(Fraction) mutation = FRACTION(0, 1), fitness = FRACTION(1, 1), chance = FRACTION(0, 1);
    const char *typed = request->settings[SETTING_FITNESS];
    double checked;
    if (!argument_real(family_setting_option(SETTING_FITNESS), typed, 1e-6, 1e6, &checked, error) ||
        (typed && !number_parse_exact(typed, strlen(typed), &fitness, error)) ||
        !fill_read_chance(request, SETTING_MUTATION, &mutation, error) ||
        !fill_count_to(draft, request, WRIGHT_FISHER_MAX_GENES, &genes, error))
        return false;
    fill_title(draft, "Wright-Fisher drift among %u genes", genes);
    fill_start(draft, genes / 2);
    double bits = log2(genes) + (double)(fmpq_height_bits(&fitness) + fmpq_height_bits(&mutation));
    bool exact = (bits - 2) * genes <= FILL_EXACT_BITS;
    for (State i = 0; i <= genes; i++) {
        if (!fill_reached(request, draft, i, error))
            return false;
        inherit(&chance, i, genes, &fitness, &mutation);
        if (fmpq_is_zero(&chance) || fmpq_is_one(&chance))
            draft_set_ratio(draft, i, fmpq_is_one(&chance) ? genes : 0, 1, 1);
        else
            set_binomial(draft, i, genes, &chance, exact);
    }
    return true;
}
