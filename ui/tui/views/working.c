#include "tui/views/working.h"

#include "base/display.h"
#include "tui/views/table.h"

#include <string.h>

#define WRITTEN_TERMS 5
#define NUMBER_WIDTH 9
#define DIGITS 4

NumberText working_number(const Values *values, size_t index)
{
    NumberText fraction = values_short_fraction(values, index, NUMBER_WIDTH);
    return *fraction.text ? fraction : number_rounded(values->real[index], DIGITS + 1);
}

NumberText working_chance(const Answer *answer, State from, size_t edge)
{
    Cell cell = draft_cell(answer->draft, from, answer->chain->target[edge]);
    if (cell.value != answer->edges.real[edge])
        return working_number(&answer->edges, edge);
    return draft_show_number(answer->draft, from, &cell, NUMBER_WIDTH);
}

void working_append_value(GString *out, const Values *values, size_t index)
{
    NumberText fraction = values_short_fraction(values, index, sizeof fraction.text);
    NumberText decimal = entry_of_real(values->real[index]).decimal;
    if (strchr(fraction.text, '/'))
        g_string_append_printf(out, "%s %s %s", fraction.text,
                               g_ascii_strtod(decimal.text, NULL) == values->real[index] ? "=" : "≈",
                               decimal.text);
    else
        g_string_append(out, *fraction.text ? fraction.text : decimal.text);
}

Working working_new(void)
{
    return (Working){g_string_new(NULL), g_string_new(NULL), 0};
}

void working_clear(Working *working)
{
    g_string_free(working->symbols, TRUE);
    g_string_free(working->numbers, TRUE);
}

bool working_next(Working *working)
{
    if (working->terms++ >= WRITTEN_TERMS)
        return false;
    if (working->terms > 1) {
        g_string_append(working->symbols, " + ");
        g_string_append(working->numbers, " + ");
    }
    return true;
}

void working_close(Working *working)
{
    if (working->terms == 0) {
        g_string_append(working->symbols, "0");
        g_string_append(working->numbers, "0");
    } else if (working->terms > WRITTEN_TERMS) {
        g_string_append(working->symbols, " + …");
        g_string_append_printf(working->numbers, " + %s more",
                               number_grouped(working->terms - WRITTEN_TERMS).text);
    }
}

void working_append(GString *out, const char *name, const Working *working, const Values *values,
                    size_t index)
{
    g_string_append_printf(out, "%s = %s\n%*s = %s = ", name, working->symbols->str,
                           MIN(display_width(name), 16), "", working->numbers->str);
    working_append_value(out, values, index);
}

void working_add_row(Working *working, const Answer *answer, State from, const char *letter,
                     const Values *values)
{
    const Chain *chain = answer->chain;
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        if (!working_next(working))
            continue;
        NumberText chance = working_chance(answer, from, e);
        State to = chain->target[e];
        g_string_append_printf(working->symbols, "%s·%s(%s)", chance.text, letter, chain->names[to]);
        g_string_append_printf(working->numbers, "%s·%s", chance.text,
                               working_number(values, to).text);
    }
}

void working_add_column(Working *working, const Answer *answer, State to, const char *letter,
                        const Values *values)
{
    const Chain *chain = answer->chain;
    for (State from = 0; from < chain->size; from++) {
        gssize edge = values->real[from] == 0 ? -1 : chain_edge(chain, from, to);
        if (edge < 0 || !working_next(working))
            continue;
        NumberText chance = working_chance(answer, from, (size_t)edge);
        g_string_append_printf(working->symbols, "%s(%s)·%s", letter, chain->names[from],
                               chance.text);
        g_string_append_printf(working->numbers, "%s·%s", working_number(values, from).text,
                               chance.text);
    }
}

void working_add_one(Working *working)
{
    working_next(working);
    g_string_append_c(working->symbols, '1');
    g_string_append_c(working->numbers, '1');
}
