#include "format/read.h"
#include "format/write/export.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever the statements make is saved and reopened unchanged, and builds or is refused. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    g_autoptr(Draft) draft =
        read_draft_text(text, strlen(text), "", &(ReadOptions){.format = READ_CHAIN}, NULL, NULL);
    if (!draft)
        return 0;
    g_autoptr(GString) saved = export_text(draft, EXPORT_CHAIN, NULL);
    g_autoptr(Draft) reopened = read_draft_text(saved->str, saved->len, "", NULL, NULL, NULL);
    g_autoptr(GString) again = export_text(reopened, EXPORT_CHAIN, NULL);
    g_assert_cmpstr(again->str, ==, saved->str);

    g_autoptr(Chain) chain = draft_build(draft, NULL, NULL);
    const fmpq *fractions;
    if (chain && chain_choose_fractions(chain, ARITHMETIC_AUTO, &fractions, NULL)) {
        values_free(chain_parse_start(chain, draft_title(draft), NULL));
        g_free(chain_parse_set(chain, text, NULL));
    }
    return 0;
}
