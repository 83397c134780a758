#include "format/read/source.h"

#include "base/file.h"

#define OPENING_BYTES 4096u

Source source_new(const char *text, size_t length, const char *name, const ReadOptions *options,
                  Progress *progress)
{
    return (Source){text, length, name, progress, .options = options ? *options : (ReadOptions){0}};
}

GBytes *source_open(Source *source, const char *path, GError **error)
{
    g_autoptr(GBytes) raw =
        read_is_typed(path) ? g_bytes_new_static(path, strlen(path)) : file_read(path, error);
    GBytes *bytes =
        raw ? file_decode(raw, path, read_is_typed(path) ? NULL : source->options.encoding, error)
            : NULL;
    source->marked =
        bytes && !source->options.encoding && g_bytes_get_size(bytes) < g_bytes_get_size(raw);
    source->name = file_display_name(path);
    if (bytes && g_bytes_get_size(bytes) > 0)
        source->text = g_bytes_get_data(bytes, &source->length);
    return bytes;
}

bool source_blame(const Source *source, size_t line, GError **error)
{
    if (line == 0)
        g_prefix_error(error, "%s: ", source->name);
    else
        g_prefix_error(error, source->rewritten ? "%s: row %zu: " : "%s:%zu: ", source->name, line);
    return false;
}

const char *pattern_end(const char *pattern, const char *text, size_t length)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end;
    if (!g_regex_match_full(regex, text, (gssize)length, 0, 0, &match, NULL))
        return NULL;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return text + end;
}

const char *source_match(const Source *source, const char *pattern)
{
    return pattern_end(pattern, source->text, MIN(source->length, OPENING_BYTES));
}
