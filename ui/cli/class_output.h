/* Parts of a report that are laid out by a chain's closed classes. */
#pragma once

#include "chain/solve/stationary.h"
#include "cli/subcommand.h"

/* `prefix` and a description of each closed class. The caller frees the labels. */
GStrv class_labels(const Chain *chain, const Classes *classes, const char *prefix);

/* Fails with ERROR_LIMIT if the vectors are too many for JSON. Ask before reporting anything. */
bool class_output_check_stationary(const Invocation *invocation, const Stationary *stationary,
                                   GError **error);

/* The stationary vectors, inside report_begin_columns(). In text they share one column, beside each
 * state's class, if they are many. */
void class_output_stationary(const Invocation *invocation, const Chain *chain,
                             const Stationary *stationary);

/* Fails with ERROR_LIMIT if the report is text and such a table is too large to lay out. */
bool class_output_check_table(const Invocation *invocation, guint64 rows, guint64 columns,
                              GError **error);
