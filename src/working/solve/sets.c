#include "working/solve/sets.h"

size_t set_count(const Chain *chain, const bool *set)
{
    size_t count = 0;
    for (State i = 0; set && i < chain->size; i++)
        count += set[i];
    return count;
}

State *set_members(const Chain *chain, const bool *set)
{
    State *members = g_new0(State, set_count(chain, set) + 1);
    for (State i = 0, count = 0; set && i < chain->size; i++)
        if (set[i])
            members[count++] = i;
    return members;
}

bool *set_union(const Chain *chain, const bool *one, const bool *other)
{
    bool *set = g_new0(bool, chain->size);
    for (State i = 0; i < chain->size; i++)
        set[i] = (one && one[i]) || (other && other[i]);
    return set;
}

bool *set_without(const Chain *chain, const bool *set, const bool *removed)
{
    bool *rest = g_new0(bool, chain->size);
    for (State i = 0; set && i < chain->size; i++)
        rest[i] = set[i] && !(removed && removed[i]);
    return rest;
}

bool *set_complement(const Chain *chain, const bool *set)
{
    bool *rest = g_new0(bool, chain->size);
    for (State i = 0; i < chain->size; i++)
        rest[i] = !set || !set[i];
    return rest;
}

Values *set_indicator(const Chain *chain, const bool *set)
{
    Values *values = values_new(chain->size, true);
    for (State i = 0; i < chain->size; i++)
        fmpq_set_si(values->exact + i, set[i], 1);
    return values;
}

bool *set_of_nonzero(const Values *values)
{
    bool *set = g_new0(bool, values->count);
    for (size_t i = 0; i < values->count; i++)
        set[i] = values->exact ? !fmpq_is_zero(values->exact + i) : values->real[i] != 0;
    return set;
}

bool *set_after_step(const Chain *chain, const bool *set)
{
    bool *entered = g_new0(bool, chain->size);
    for (State i = 0; set && i < chain->size; i++)
        for (size_t e = chain->row_start[i]; set[i] && e < chain->row_start[i + 1]; e++)
            entered[chain->target[e]] = true;
    return entered;
}
