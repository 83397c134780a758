#include "format/read/separator.h"

#include "format/read/lines.h"

#define SAMPLE_LINES 40u
#define SAMPLE_BYTES 5000 /* of each line */

/* Rarer characters first: a table with semicolons has commas too. */
static const char candidates[] = "\t;|,";

/* Which candidates stand outside quotes, a bit each. A line whose commas are all decimal marks
 * in blank-separated words, as in "sun 0,9 0,1", is not counted as having any. */
static unsigned survey(const char *at, const char *end, bool *quoted)
{
    unsigned seen = 0, commas_in_word = 0;
    bool decimal_commas = true, several_words = false;
    for (const char *first = at; at < end; at++) {
        if (*at == '"' && (*quoted || at == first || !g_ascii_isalnum(at[-1])))
            *quoted = !*quoted;
        if (*quoted || (*at >= '-' && *at <= '9'))
            continue;
        const char *candidate = *at ? strchr(candidates, *at) : NULL;
        if (*at == '#' && at > first && at[-1] == ' ' && blank_at(at + 1, end))
            break;
        if (candidate && !(*at == '\t' && at > first && strchr(",;", at[-1])))
            seen |= 1u << (candidate - candidates);
        if (*at == ',')
            decimal_commas &= ++commas_in_word == 1 && at > first && g_ascii_isdigit(at[-1]) &&
                              g_ascii_isdigit(at[1]);
        if (*at == ' ' && at > first && after_blanks(at, end) < end) {
            commas_in_word = 0;
            several_words = true;
        }
    }
    return decimal_commas && several_words ? seen & ~(1u << strcspn(candidates, ",")) : seen;
}

char separator_guess(const char *text, size_t length)
{
    unsigned votes[sizeof candidates] = {0}, total = 0, last = 0;
    for (Lines lines = lines_of(text, length); total < SAMPLE_LINES && lines_next(&lines);) {
        const char *first = after_blanks(lines.text, lines.end);
        if (first == lines.end || *first == '#' || (*first == '%' && first[1] == ' '))
            continue;
        if (total == 0 && (*first == ',' || *first == ';'))
            return *first; /* after an empty corner */
        bool quoted = false;
        last = 0;
        do
            last |=
                survey(lines.text, lines.text + MIN(line_length(&lines), SAMPLE_BYTES), &quoted);
        while (quoted && line_length(&lines) < SAMPLE_BYTES && lines_next(&lines));
        for (unsigned i = 0; candidates[i]; i++)
            votes[i] += last >> i & 1;
        total++;
    }
    /* Title rows may be half of a small file, but they are not its end. */
    for (unsigned i = 0; candidates[i]; i++)
        if (2 * votes[i] > total || (last >> i & 1 && votes[i] > 1 && total - votes[i] <= 4))
            return candidates[i];
    return ' ';
}
