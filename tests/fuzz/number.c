#include "base/number.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The quick and the exact reader agree, and what is printed reads back. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    double value, again;
    NumberForm form;
    fmpq_t exact;
    fmpq_init(exact);
    bool read = number_parse_form(text, size, &value, &form, NULL);
    g_assert_true(read == number_parse_exact(text, size, exact, NULL));
    if (read) {
        g_assert_cmpfloat(value, ==, number_from_fraction(exact));
        NumberText shortest = number_shortest(value);
        g_assert_true(number_parse(shortest.text, strlen(shortest.text), &again, NULL));
        g_assert_cmpfloat(again, ==, value);
        if (form == NUMBER_PLAIN)
            g_assert_cmpmem(shortest.text, strlen(shortest.text), text, size);
        g_assert_cmpuint(strlen(number_rounded(value, (int)size).text), <, sizeof shortest.text);
    }
    fmpq_clear(exact);
    return 0;
}
