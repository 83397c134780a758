#include "chain/run/working.h"

#define DIGITS 4
#define FRACTION_WIDTH 9

static bool is_short_decimal(double value)
{
    return strcmp(number_rounded(value, DIGITS).text, number_shortest(value).text) == 0;
}

NumberText working_number(const Values *values, size_t index)
{
    NumberText fraction = values_short_fraction(values, index, FRACTION_WIDTH);
    NumberText decimal = number_rounded(values->real[index], DIGITS);
    bool decimal_is_plainer =
        is_short_decimal(values->real[index]) &&
        (strlen(decimal.text) <= 4 || strlen(decimal.text) < strlen(fraction.text)) &&
        strlen(fraction.text) > 3;
    return *fraction.text && !decimal_is_plainer ? fraction : decimal;
}

bool working_is_exact(const Values *values, size_t index)
{
    return *values_short_fraction(values, index, FRACTION_WIDTH).text ||
           is_short_decimal(values->real[index]);
}
