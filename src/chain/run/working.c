#include "chain/run/working.h"

#define DIGITS 4
#define FRACTION_WIDTH 9

static bool is_short_decimal(double value)
{
    return strcmp(number_rounded(value, DIGITS).text, number_shortest(value).text) == 0;
}

bool working_prefers_decimals(const Values *values)
{
    bool has_fifths = !values->exact;
    for (size_t i = 0; values->exact && i < values->count; i++) {
        if (!is_short_decimal(values->real[i]))
            return false;
        has_fifths |= fmpz_fdiv_ui(fmpq_denref(values->exact + i), 5) == 0;
    }
    return has_fifths;
}

NumberText working_number_as(const Values *values, size_t index, bool decimals)
{
    return values_show(values, index, decimals ? 0 : FRACTION_WIDTH, DIGITS);
}

NumberText working_number(const Values *values, size_t index)
{
    Values alone = values_slice(values, index, 1);
    return working_number_as(values, index, working_prefers_decimals(&alone));
}
