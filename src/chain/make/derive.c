#include "chain/make/derive.h"

Draft *derive_states(const Chain *chain)
{
    Draft *draft = draft_new();
    for (State state = 0; state < chain->size; state++)
        draft_add_state(draft, chain->names[state], NULL);
    return draft;
}

void derive_set(Draft *draft, State from, State to, const Values *values, size_t index)
{
    if (values->exact)
        draft_set_fraction(draft, from, to, values->exact + index);
    else
        draft_set_real(draft, from, to, values->real[index]);
}

void derive_inherit(Draft *derived, const Draft *original, const char *what)
{
    const char *title = draft_title(original);
    g_autofree char *whole = title ? g_strdup_printf("%s, %s", title, what) : NULL;
    if (whole)
        draft_set_title(derived, whole);
    if (draft_size(derived) != draft_size(original))
        return;
    for (State state = 0; state < draft_size(original); state++) {
        Position position;
        if (draft_position(original, state, &position))
            draft_set_position(derived, state, &position);
    }
    draft_clear_row(derived, DRAFT_START);
    g_autoptr(GString) number = g_string_new(NULL);
    for (size_t i = 0; i < draft_row_length(original, DRAFT_START); i++) {
        Cell cell = draft_row_cell(original, DRAFT_START, i);
        draft_append_number(original, DRAFT_START, &cell, g_string_truncate(number, 0));
        draft_set_text(derived, DRAFT_START, cell.to, number->str, NULL);
    }
}
