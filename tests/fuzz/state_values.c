#include "chain/state_values.h"
#include "format/read.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char ring[] = "a -> b 1\nb -> \"c d\" 1\n\"c d\" -> a 1\n";
    g_autoptr(Draft) draft =
        read_draft_text(ring, sizeof ring - 1, "ring", &(ReadOptions){0}, NULL, NULL);
    g_autoptr(Chain) chain = draft_build(draft, NULL, NULL);
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Values) values = state_values_parse(chain, text, "reward", &error);
    g_assert(!values != !error);
    return 0;
}
