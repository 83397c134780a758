#include "format/data/time/clock.h"

#include <string.h>

static const struct {
    const char *name;
    int hours;
} zones[] = {{"UTC", 0},  {"GMT", 0},  {"BST", 1},  {"CET", 1},  {"CEST", 2}, {"EET", 2},
             {"EEST", 3}, {"MSK", 3},  {"JST", 9},  {"EST", -5}, {"EDT", -4}, {"CST", -6},
             {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7}};

static bool read_zone(const char *at, Instant *instant)
{
    for (size_t i = 0; *at && at[1] && g_ascii_isupper(*at) && i < G_N_ELEMENTS(zones); i++)
        if (g_str_has_prefix(at, zones[i].name)) {
            instant->offset = 3600 * zones[i].hours;
            at = past_spaces(at + strlen(zones[i].name));
        }
    struct tm zone = {0};
    if (*at && (at = strptime(at, "%z", &zone)))
        instant->offset = (gint32)zone.tm_gmtoff;
    instant->at -= instant->offset;
    return at && (!*at || *at == '[' || (at[0] == ' ' && (at[1] == '(' || g_ascii_isupper(at[1]))));
}

static bool is_half_day(const char *at)
{
    return ((*at | ' ') == 'a' || (*at | ' ') == 'p') && (at[1] | ' ') == 'm';
}

bool clock_read_end(const char *text, int hour, Instant *instant)
{
    if ((*text == '.' || *text == ',') && g_ascii_isdigit(text[1])) {
        gint32 worth = 100000000;
        for (text++; g_ascii_isdigit(*text); text++, worth /= 10)
            instant->nanos += (*text - '0') * worth;
    }
    text = past_spaces(text);
    if (is_half_day(text)) {
        if (hour > 12)
            return false;
        instant->at += 3600 * (hour % 12 + ((*text | ' ') == 'p' ? 12 : 0) - hour);
        text = past_spaces(text + 2);
    }
    return read_zone(text, instant);
}

static const char *clock_format(const char *text, bool after_day)
{
    size_t digits = 0;
    while (g_ascii_isdigit(text[digits]))
        digits++;
    const char *rest = text + digits;
    if (digits && *rest == ':' && g_ascii_isdigit(rest[1]) && g_ascii_isdigit(rest[2]))
        return rest[3] == ':' ? "%H:%M:%S" : "%H:%M";
    if (digits == 1 || digits == 2)
        return after_day || is_half_day(past_spaces(rest)) ? "%H" : NULL;
    return !after_day ? NULL : digits == 4 ? "%H%M" : digits == 6 ? "%H%M%S" : NULL;
}

bool clock_read(const char *text, bool after_day, Instant *instant)
{
    const char *format = clock_format(text, after_day);
    if (!format)
        return false;
    struct tm clock = {0};
    bool day_ends = text[0] == '2' && text[1] == '4';
    const char *rest = strptime(text + 2 * day_ends, format + 2 * day_ends, &clock);
    instant->at += clock_seconds(&clock) + SECONDS_A_DAY * day_ends;
    return rest && !(day_ends && clock_seconds(&clock) > 0) &&
           clock_read_end(rest, clock.tm_hour, instant);
}
