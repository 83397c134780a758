#include "format/read/readers.h"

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
