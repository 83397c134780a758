/* Sets of states and start distributions, as they are typed after an option or at the prompt. */
#include "chain/chain_private.h"

#include <string.h>

#define MAX_COMMAS_IN_NAME 8

/* The state that the most pieces name, since a name may itself hold commas. Advances *pieces. */
static State take_state(const Chain *chain, char ***pieces, GError **error)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    char **first = *pieces;
    State state = NO_STATE;
    for (int i = 0; i <= MAX_COMMAS_IN_NAME && first[i]; i++) {
        g_string_append_printf(joined, "%s%s", i ? "," : "", first[i]);
        State named = draft_lookup(chain->source->draft, joined->str);
        if (named != NO_STATE) {
            state = named;
            *pieces = first + i + 1;
        }
    }
    return state != NO_STATE ? state : chain_find(chain, g_strstrip(*(*pieces)++), error);
}

bool *chain_parse_set(const Chain *chain, const char *text, GError **error)
{
    g_autofree bool *set = g_new0(bool, chain->size);
    g_auto(GStrv) pieces = g_strsplit(text, ",", -1);
    if (!*pieces)
        return fail_null(error, ERROR_INPUT, "Name at least one state.");
    for (char **rest = pieces; *rest;) {
        State state = take_state(chain, &rest, error);
        if (state == NO_STATE)
            return NULL;
        set[state] = true;
    }
    return g_steal_pointer(&set);
}

/* The draft's start, rescaled. */
static Values *start_values(const Draft *draft, bool exact)
{
    Values *start = values_new(draft_size(draft), exact);
    double sum;
    if (draft_check_row(draft, DRAFT_START, &sum) == ROW_EMPTY) {
        start->real[0] = 1;
        if (exact)
            fmpq_one(start->exact);
        return start;
    }
    fmpq_t total;
    fmpq_init(total);
    for (size_t i = 0; i < draft_row_length(draft, DRAFT_START); i++) {
        Cell cell = draft_row_cell(draft, DRAFT_START, i);
        start->real[cell.to] = MAX(cell.value, 0) / sum;
        if (exact && cell.value > 0) {
            draft_fraction(draft, DRAFT_START, &cell, start->exact + cell.to);
            fmpq_add(total, total, start->exact + cell.to);
        }
    }
    for (State i = 0; exact && i < start->count; i++)
        if (!fmpq_is_zero(start->exact + i)) {
            fmpq_div(start->exact + i, start->exact + i, total);
            start->real[i] = number_from_fraction(start->exact + i);
        }
    fmpq_clear(total);
    return start;
}

/* With semicolons between them the numbers may have decimal commas. */
static GStrv split_list(const char *text)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "()[]", ' '));
    const char *separator = strchr(bare, ';') ? ";" : strchr(bare, ',') ? "," : " ";
    GStrv pieces = g_strsplit(bare, separator, -1);
    for (char **piece = pieces; *piece; piece++)
        g_strstrip(*piece);
    return pieces;
}

static bool set_start(Draft *draft, const char *text, GError **error)
{
    g_auto(GStrv) pieces = split_list(text);
    guint count = g_strv_length(pieces);
    bool is_list = (count > 1 || (count == 1 && draft_size(draft) == 1)) &&
                   number_is_written(pieces[0], strlen(pieces[0]));
    if (draft_lookup(draft, text) == NO_STATE && strcmp(text, "uniform") == 0) {
        for (State i = 0; i < draft_size(draft); i++)
            draft_set_ratio(draft, DRAFT_START, i, 1, draft_size(draft));
        return true;
    }
    if (draft_lookup(draft, text) != NO_STATE || !is_list) {
        State state = draft_find(draft, text, error);
        return state != NO_STATE && draft_set_text(draft, DRAFT_START, state, "1", error);
    }
    if (count != draft_size(draft))
        return fail(error, ERROR_INPUT,
                    "The start has %u probabilities for %s states; give one for each.", count,
                    number_grouped(draft_size(draft)).text);
    for (State i = 0; i < count; i++)
        if (!draft_set_text(draft, DRAFT_START, i, pieces[i], error))
            return false;
    return draft_explain_row(draft, DRAFT_START, error);
}

Values *chain_parse_start(const Chain *chain, const char *text, GError **error)
{
    g_autoptr(Draft) draft = draft_copy(chain->source->draft);
    if (text) {
        draft_clear_row(draft, DRAFT_START);
        if (!set_start(draft, text, error))
            return NULL;
    }
    return start_values(draft, chain->source->exact);
}
