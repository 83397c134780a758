/* The arithmetic behind a number, written out in symbols and then in numbers. */
#pragma once

#include "chain/run/working.h"
#include "tui/views/view.h"

/* The chance of an edge, as it was typed if that is short. */
NumberText sum_chance(const Answer *answer, State from, size_t edge);

/* Appends a result in full: "7/2 = 3.5". */
void sum_append_value(GString *out, const Values *values, size_t index);

/* A sum, of which only the first few terms are kept. */
typedef struct {
    GString *symbols, *numbers;
    size_t terms;
} Sum;

Sum sum_new(void);
void sum_clear(Sum *sum);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sum, sum_clear)

/* Counts a term, and says whether it is one to write. If so, the plus signs are written. */
bool sum_next(Sum *sum);

/* Says how many terms were left out, if any were. */
void sum_close(Sum *sum);

/* Appends "NAME = symbols", and under it "= numbers = result". */
void sum_append(GString *out, const char *name, const Sum *sum, const Values *values, size_t index);

/* Adds the terms A(from,j)·letter(j), for each j that `from` steps to. */
void sum_add_row(Sum *sum, const Answer *answer, State from, const char *letter,
                 const Values *values);

/* Adds the terms letter(i)·A(i,to), for each i that steps to `to` and whose value is not 0. */
void sum_add_column(Sum *sum, const Answer *answer, State to, const char *letter,
                    const Values *values);

/* Adds the term 1: the step that is being taken. */
void sum_add_one(Sum *sum);

/* The text with each sum that is wider than `width` broken before a sign, and indented. The caller
 * frees it. */
char *sum_fold(const char *text, int width);
