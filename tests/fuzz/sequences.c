/* Data for fit. The first byte chooses the options. */
#include "chain/make/fit/drift.h"
#include "chain/make/fit/fit.h"
#include "chain/make/fit/orders.h"
#include "format/data/data.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    static char x[] = "x", y[] = "y", three[] = "3", range[] = "x:y", day[] = "1d",
                format[] = "%d/%m/%y";
    const SequenceOptions choices[] = {
        {0},
        {.letters = true},
        {.column = x},
        {.column = x, .by = y},
        {.bins = three},
        {.column = x, .cuts = three},
        {.column = x, .changes = true},
        {.flat = three},
        {.columns = range},
        {.column = x, .count = y},
        {.column = x, .time = y, .every = day},
        {.column = x, .within = three},
        {.column = x, .time = y, .date_format = format},
        {.column = x, .letters = true},
        {.lag = three},
        {.states = x, .keep = y},
    };
    g_autofree char *text = g_utf8_make_valid((const char *)data + 1, (gssize)size - 1);
    g_autoptr(Sequences) sequences =
        read_sequences_text(text, strlen(text), &choices[data[0] % 16], NULL, NULL);
    if (!sequences)
        return 0;
    unsigned order = data[0] / 16 % 4;
    g_autoptr(Fit) fit = fit_sequences(sequences, order, NULL, NULL, NULL);
    g_autoptr(Chain) chain = fit ? draft_build(fit->draft, NULL, NULL) : NULL;
    g_assert(!fit || chain);
    Orders orders;
    orders_compare(sequences, order, &orders, NULL, NULL);
    drift_free(drift_find(sequences, order, NULL, NULL));
    return 0;
}
