#include "chain/make/families/fill.h"

#include "chain/make/derive.h"

#include <string.h>

#define PLACED_MAX_STATES 400

void fill_complement(fmpq_t rest, const fmpq_t chance)
{
    fmpq_neg(rest, chance);
    fmpq_add_si(rest, rest, 1);
}

bool fill_read_size(const FamilyRequest *request, State min, State max, State *size, GError **error)
{
    guint64 count = min;
    if (!argument_count("The size", request->argument, min, max, &count, error))
        return false;
    *size = (State)count;
    return true;
}

bool fill_parse_chance(FamilySetting setting, const char *text, fmpq_t chance, GError **error)
{
    if (text && (!number_parse_exact(text, strlen(text), chance, NULL) || fmpq_sgn(chance) < 0 ||
                 fmpq_cmp_ui(chance, 1) > 0))
        return fail(error, ERROR_USAGE,
                    "%s must be a probability, such as 0.4, 2/5 or 40%%, not \"%s\".",
                    family_setting_option(setting), text);
    return true;
}

bool fill_read_chance(const FamilyRequest *request, FamilySetting setting, fmpq_t chance,
                      GError **error)
{
    return fill_parse_chance(setting, request->settings[setting], chance, error);
}

bool fill_check_edges(guint64 count, GError **error)
{
    if (count > FAMILY_MAX_EDGES)
        return fail(error, ERROR_LIMIT, "That makes %s edges, past the limit of %s; ask for fewer.",
                    number_grouped(count).text, number_grouped(FAMILY_MAX_EDGES).text);
    return true;
}

bool fill_reached(const FamilyRequest *request, const Draft *draft, State row, GError **error)
{
    return row % 64 != 0 ||
           progress_update(request->progress, (double)row / draft_size(draft), error);
}

void fill_title(Draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *title = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    draft_set_title(draft, title);
}

void fill_numbered(Draft *draft, State first, State count)
{
    for (State i = 0; i < count; i++) {
        char name[16];
        g_snprintf(name, sizeof name, "%u", first + i);
        draft_add_state(draft, name, NULL);
    }
}

bool fill_count_to(Draft *draft, const FamilyRequest *request, State max, State *top,
                   GError **error)
{
    if (!fill_read_size(request, 1, max, top, error))
        return false;
    fill_numbered(draft, 0, *top + 1);
    fill_place_line(draft);
    fill_start(draft, 0);
    return true;
}

void fill_start(Draft *draft, State start)
{
    draft_clear_row(draft, DRAFT_START);
    draft_set_ratio(draft, DRAFT_START, start, 1, 1);
}

void fill_row(Draft *draft, State from, Vector *weights)
{
    g_autoptr(Vector) sum = vector_new(1, weights->exact);
    for (State to = 0; to < weights->count; to++)
        vector_add(sum, 0, weights, to);
    for (State to = 0; to < weights->count; to++) {
        vector_divide(weights, to, sum, 0);
        if (weights->exact || wide_to_double(weights->wide[to]) >= SMALLEST_RESULT)
            derive_set(draft, from, to, weights, to);
    }
}

void fill_add(Draft *draft, State from, State to, const fmpq_t chance)
{
    if (fmpq_is_zero(chance))
        return;
    g_auto(Fraction) sum = FRACTION(0, 1);
    Cell cell = draft_cell(draft, from, to);
    if (cell.value != 0)
        draft_fraction(draft, from, &cell, &sum);
    fmpq_add(&sum, &sum, chance);
    draft_set_fraction(draft, from, to, &sum);
}

void fill_place(Draft *draft, State state, State column, State row)
{
    if (draft_size(draft) <= PLACED_MAX_STATES)
        draft_set_position(draft, state, &(Position){(int)column, (int)row});
}

void fill_place_line(Draft *draft)
{
    for (State i = 0; i < draft_size(draft); i++)
        fill_place(draft, i, i, 0);
}

void fill_place_ring(Draft *draft)
{
    State size = draft_size(draft), half = MAX((size + 1) / 2, 1);
    State down = MAX(half / 2, 1), across = half - down;
    for (State i = 0; i < size; i++) {
        State along = i % half;
        State column = MIN(along, across), row = along - column;
        fill_place(draft, i, i < half ? column : across - column, i < half ? row : down - row);
    }
}
