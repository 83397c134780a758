/* The arithmetic behind a number, written out in symbols and then in numbers. */
#pragma once

#include "tui/views/view.h"

/* A number inside a sum: a short fraction, else four digits. */
NumberText working_number(const Values *values, size_t index);

/* The chance of an edge, as it was typed if that is short. */
NumberText working_chance(const Answer *answer, State from, size_t edge);

/* Appends a result in full: "7/2 = 3.5". */
void working_append_value(GString *out, const Values *values, size_t index);

/* A sum, of which only the first few terms are kept. */
typedef struct {
    GString *symbols, *numbers;
    size_t terms;
} Working;

Working working_new(void);
void working_clear(Working *working);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Working, working_clear)

/* Counts a term, and says whether it is one to write. If so, the plus signs are written. */
bool working_next(Working *working);

/* Says how many terms were left out, if any were. */
void working_close(Working *working);

/* Appends "NAME = symbols", and under it "= numbers = result". */
void working_append(GString *out, const char *name, const Working *working, const Values *values,
                    size_t index);

/* Adds the terms A(from,j)·letter(j), for each j that `from` steps to. */
void working_add_row(Working *working, const Answer *answer, State from, const char *letter,
                     const Values *values);

/* Adds the terms letter(i)·A(i,to), for each i that steps to `to` and whose value is not 0. */
void working_add_column(Working *working, const Answer *answer, State to, const char *letter,
                        const Values *values);

/* Adds the term 1: the step that is being taken. */
void working_add_one(Working *working);
