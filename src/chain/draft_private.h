/* The inside of a draft, for the code that builds chains and the readers that fill it in bulk. */
#pragma once

#include "base/names.h"
#include "chain/draft.h"
#include "chain/script.h"
#include "chain/store/rows.h"

struct Draft {
    char *title;
    Names *names;
    Rows rows;
    Rows start; /* its first row; the texts are in the pool of `rows` */
    Script *script;
};

static inline const Row *draft_row(const Draft *draft, State from)
{
    return from == DRAFT_START ? rows_get(&draft->start, 0) : rows_get(&draft->rows, from);
}

static inline Row *draft_edit_row(Draft *draft, State from)
{
    return from == DRAFT_START ? rows_edit(&draft->start, 0) : rows_edit(&draft->rows, from);
}

/* The sum of the row, without its starred cell. */
void row_exact_sum(const Row *row, fmpq_t sum);

/* Whether any of its numbers is written as a fraction. */
bool row_has_fraction(const Row *row);

/* Whether a state may have that name. */
bool draft_check_name(const char *name, size_t length, GError **error);

/* Fails with the message for a chain of more than DRAFT_MAX_STATES. */
bool draft_check_size(guint64 states, GError **error);

/* draft_lookup() with an error. Unlike draft_find() it never goes through all the names. */
State draft_find_exactly(const Draft *draft, const char *name, GError **error);

/* Changes in constant time. Until it is settled a row may only be cleared or get more notes, and
 * a deleted state keeps its number. */
void draft_note_cell(Draft *draft, State from, State to, TypedNumber entry);
void draft_note_unset(Draft *draft, State from, State to);
void draft_note_deletion(Draft *draft, State state);
void draft_settle_row(Draft *draft, State from);
void draft_settle(Draft *draft);
