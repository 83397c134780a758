#include "format/read.h"
#include "format/write/export.h"

#include <string.h>

#define SMALL_STATES 40

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Any text reads or is refused with a message, and the CSV of what reads comes back the same. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    ReadOptions options = {.transpose = size % 5 == 0,
                           .normalize = size % 3 == 0,
                           .raw = size % 2 == 0,
                           .header = size % 7 < 3 ? (HeaderChoice)(size % 7) : HEADER_AUTO,
                           .weight = size % 11 == 0 ? "3" : NULL,
                           .undirected = size % 13 == 0,
                           .add_states = size % 4 == 1};
    g_autoptr(GError) error = NULL;
    g_autoptr(Draft) draft = read_draft_text(text, strlen(text), "", &options, NULL, &error);
    g_assert_true(!draft != !error);
    if (draft && draft_size(draft) > SMALL_STATES)
        return 0;
    reads_as_chain(text, strlen(text));
    named_matrix_free(read_matrix_text(text, strlen(text), "", &options, ARITHMETIC_AUTO, NULL));
    g_autoptr(Chain) chain = draft ? draft_build(draft, NULL, NULL) : NULL;
    if (!chain)
        return 0;
    g_autoptr(GString) csv = export_text(draft, EXPORT_CSV, NULL);
    g_autoptr(Draft) reopened = read_draft_text(csv->str, csv->len, "", NULL, NULL, NULL);
    g_autoptr(GString) again = reopened ? export_text(reopened, EXPORT_CSV, NULL) : NULL;
    g_assert_cmpstr(again ? again->str : NULL, ==, csv->str);
    return 0;
}
