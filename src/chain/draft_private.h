/* The inside of a draft, for the code that builds chains and the readers that fill it in bulk. */
#pragma once

#include "chain/draft.h"
#include "chain/store/names.h"
#include "chain/store/rows.h"

struct Draft {
    char *title;
    Names *names;
    Rows rows;
    Rows start; /* its first row; the texts are in the pool of `rows` */
};

static inline const Row *draft_row(const Draft *draft, State from)
{
    return from == DRAFT_START ? rows_get(&draft->start, 0) : rows_get(&draft->rows, from);
}

static inline Row *draft_edit_row(Draft *draft, State from)
{
    return from == DRAFT_START ? rows_edit(&draft->start, 0) : rows_edit(&draft->rows, from);
}

/* Whether a state may have that name. */
bool draft_check_name(const char *name, size_t length, GError **error);

/* Fails with the message for a chain of more than DRAFT_MAX_STATES. */
bool draft_check_size(guint64 states, GError **error);
