/* What kind of thing a file holds. */
#include "base/file.h"
#include "base/shipped.h"
#include "format/lesson.h"
#include "format/read/readers.h"
#include "format/text/model_file.h"

#include <stdio.h>

#define HEAD_BYTES 64

static FileKind kind_of_example(const char *path)
{
    g_autoptr(GPtrArray) examples = shipped_examples();
    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        if (g_str_equal(example->path, path))
            return g_str_equal(example->kind, "message")  ? FILE_CIPHER
                   : g_str_equal(example->kind, "lesson") ? FILE_LESSON
                   : has_extension(path, ".txt")          ? FILE_PROSE
                                                          : FILE_CHAIN;
    }
    return FILE_CHAIN;
}

/* Lines of two words each are links only if many of the words are both left and reached. */
static bool is_linked_up(const Draft *draft)
{
    g_autofree bool *passed = g_new0(bool, draft_size(draft));
    size_t passages = 0, sources = 0;
    for (State from = 0; from < draft_size(draft); from++) {
        const Row *row = draft_row(draft, from);
        sources += row->count > 0;
        for (size_t i = 0; i < row->count; i++) {
            State to = row->to[i];
            passages += !passed[to] && draft_row(draft, to)->count > 0;
            passed[to] = true;
        }
    }
    return passages > 1 && 2 * passages >= sources;
}

bool reads_as_chain(const char *text, size_t length)
{
    ReadOptions links = {.format = READ_EDGES, .header = HEADER_NO, .raw = true};
    Source source = source_new(text, length, "", NULL, NULL);
    if (readers_claim_text(&source))
        return true;
    g_autoptr(Draft) draft = read_draft_text(text, length, "", &links, NULL, NULL);
    return draft && is_linked_up(draft);
}

/* A model may be very large, and so it is told without reading it all. */
static bool opens_as_model(const char *path)
{
    char head[HEAD_BYTES];
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    size_t length = fread(head, 1, sizeof head, file);
    fclose(file);
    return model_file_is_model(head, length);
}

FileKind file_kind(const char *path, const char *encoding)
{
    if (g_str_has_prefix(path, SHIPPED_PREFIX))
        return kind_of_example(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return FILE_PROSE;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FILE_CHAIN;
    if (opens_as_model(path))
        return FILE_MODEL;
    if (has_extension(path, ".lesson"))
        return FILE_LESSON;
    if (has_extension(path, ".cipher"))
        return FILE_CIPHER;
    if (readers_claim_name(path))
        return FILE_CHAIN;

    g_autoptr(GBytes) bytes = file_read(path, NULL);
    if (!bytes)
        return FILE_CHAIN;
    if (model_file_is_model(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)))
        return FILE_MODEL;
    g_autoptr(GBytes) decoded = file_decode(bytes, path, encoding, NULL);
    if (!decoded || g_bytes_get_size(decoded) == 0)
        return FILE_PROSE;
    const char *text = g_bytes_get_data(decoded, NULL);
    if (g_str_has_prefix(text, LESSON_HEADER))
        return FILE_LESSON;
    return reads_as_chain(text, g_bytes_get_size(decoded)) ? FILE_CHAIN : FILE_PROSE;
}
