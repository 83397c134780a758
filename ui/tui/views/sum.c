#include "tui/views/sum.h"

#include "base/display.h"
#include "tui/views/table.h"

#include <string.h>

#define WRITTEN_TERMS 5
#define NUMBER_WIDTH 9

NumberText sum_chance(const Answer *answer, State from, size_t edge)
{
    Cell cell = draft_cell(answer->draft, from, answer->chain->target[edge]);
    if (cell.value != answer->edges.real[edge])
        return working_number(&answer->edges, edge);
    return draft_show_number(answer->draft, from, &cell, NUMBER_WIDTH);
}

void sum_append_value(GString *out, const Values *values, size_t index)
{
    NumberText fraction = values_short_fraction(values, index, sizeof fraction.text);
    NumberText decimal = entry_of_real(values->real[index]).decimal;
    if (strchr(fraction.text, '/'))
        g_string_append_printf(
            out, "%s %s %s", fraction.text,
            g_ascii_strtod(decimal.text, NULL) == values->real[index] ? "=" : "≈", decimal.text);
    else
        g_string_append(out, *fraction.text ? fraction.text : decimal.text);
}

Sum sum_new(void)
{
    return (Sum){g_string_new(NULL), g_string_new(NULL), 0};
}

void sum_clear(Sum *sum)
{
    g_string_free(sum->symbols, TRUE);
    g_string_free(sum->numbers, TRUE);
}

bool sum_next(Sum *sum)
{
    if (sum->terms++ >= WRITTEN_TERMS)
        return false;
    if (sum->terms > 1) {
        g_string_append(sum->symbols, " + ");
        g_string_append(sum->numbers, " + ");
    }
    return true;
}

void sum_close(Sum *sum)
{
    if (sum->terms == 0) {
        g_string_append(sum->symbols, "0");
        g_string_append(sum->numbers, "0");
    } else if (sum->terms > WRITTEN_TERMS) {
        g_string_append(sum->symbols, " + …");
        g_string_append_printf(sum->numbers, " + %s more",
                               number_grouped(sum->terms - WRITTEN_TERMS).text);
    }
}

void sum_append(GString *out, const char *name, const Sum *sum, const Values *values, size_t index)
{
    g_string_append_printf(out, "%s = %s\n%*s = %s = ", name, sum->symbols->str,
                           MIN(display_width(name), 16), "", sum->numbers->str);
    sum_append_value(out, values, index);
}

void sum_add_row(Sum *sum, const Answer *answer, State from, const char *letter,
                 const Values *values)
{
    const Chain *chain = answer->chain;
    for (size_t e = chain->row_start[from]; e < chain->row_start[from + 1]; e++) {
        if (!sum_next(sum))
            continue;
        NumberText chance = sum_chance(answer, from, e);
        State to = chain->target[e];
        g_string_append_printf(sum->symbols, "%s·%s(%s)", chance.text, letter, chain->names[to]);
        g_string_append_printf(sum->numbers, "%s·%s", chance.text, working_number(values, to).text);
    }
}

void sum_add_column(Sum *sum, const Answer *answer, State to, const char *letter,
                    const Values *values)
{
    const Chain *chain = answer->chain;
    for (State from = 0; from < chain->size; from++) {
        gssize edge = values->real[from] == 0 ? -1 : chain_edge(chain, from, to);
        if (edge < 0 || !sum_next(sum))
            continue;
        NumberText chance = sum_chance(answer, from, (size_t)edge);
        g_string_append_printf(sum->symbols, "%s(%s)·%s", letter, chain->names[from], chance.text);
        g_string_append_printf(sum->numbers, "%s·%s", working_number(values, from).text, chance.text);
    }
}

void sum_add_one(Sum *sum)
{
    sum_next(sum);
    g_string_append_c(sum->symbols, '1');
    g_string_append_c(sum->numbers, '1');
}
