/* Stretches of valid UTF-8. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *begin, *end;
} Span;

static inline Span span_of(const char *text)
{
    return (Span){text, text + strlen(text)};
}

static inline size_t span_size(Span span)
{
    return (size_t)(span.end - span.begin);
}

/* The character at `at`, or 0 at the end. */
static inline gunichar character_at(const char *at, const char *end)
{
    if (at >= end)
        return 0;
    return (guchar)*at < 0x80 ? (gunichar)*at : g_utf8_get_char(at);
}

/* The character before `at`, or 0 at the beginning. */
static inline gunichar character_before(const char *begin, const char *at)
{
    return at > begin ? g_utf8_get_char(g_utf8_prev_char(at)) : 0;
}

/* White space, and the control characters that stand in for it. */
static inline bool character_is_space(gunichar character)
{
    return character < 0x80 ? character <= ' ' && character != 0 && character != '\033'
                            : g_unichar_isspace(character);
}

/* Whether `set` holds the character. */
static inline bool character_in(gunichar character, const char *set)
{
    if (character < 0x80)
        return character != 0 && strchr(set, (int)character);
    return g_utf8_strchr(set, -1, character);
}

/* The first character from `at` on that is not a space. */
static inline const char *skip_spaces(const char *at, const char *end)
{
    while (character_is_space(character_at(at, end)))
        at = g_utf8_next_char(at);
    return at;
}

static inline Span span_trim(Span span)
{
    span.begin = skip_spaces(span.begin, span.end);
    while (character_is_space(character_before(span.begin, span.end)))
        span.end = g_utf8_prev_char(span.end);
    return span;
}

/* Appends the span with each run of white space as one space. */
static inline void span_append(GString *out, Span span)
{
    size_t length = out->len;
    char *to = g_string_set_size(out, length + span_size(span))->str;
    for (const char *at = span.begin; at < span.end; at++) {
        if ((guchar)*at > ' ' || *at == '\033')
            to[length++] = *at;
        else if (at == span.begin || to[length - 1] != ' ')
            to[length++] = ' ';
    }
    g_string_truncate(out, length);
}
