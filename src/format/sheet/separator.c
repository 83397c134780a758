#include "format/sheet/separator.h"

#include "base/number.h"
#include "format/sheet/lines.h"

#define SAMPLE_LINES 40u
#define SAMPLE_BYTES 5000 /* of each line */

/* Rarer characters first: a table with semicolons has commas too. */
static const char candidates[] = "\t;|,";

#define COMMA (1u << 3)

typedef struct {
    unsigned seen; /* the candidates that stand outside quotes, a bit each */
    unsigned commas, spaced_commas, decimal_commas;
    bool quoted, several_words;
} Survey;

/* Whether the comma is the decimal mark of a word between blanks, or parts a name like (0,1). */
static bool is_decimal_mark(const char *comma, const char *first, const char *end)
{
    const char *left = comma, *right = comma + 1;
    if (left == first || !g_ascii_isdigit(left[-1]) || !g_ascii_isdigit(*right))
        return false;
    while (left > first && !strchr(" \t,([{", left[-1]))
        left--;
    while (right < end && !strchr(" \t,)]}", *right))
        right++;
    return (left == first || left[-1] != ',') && *right != ',' &&
           number_is_written(left, (size_t)(right - left));
}

static void survey_line(Survey *survey, const char *at, const char *end, bool comments)
{
    for (const char *first = at; at < end; at++) {
        if (*at == '"' && (survey->quoted || at == first || !g_ascii_isalnum(at[-1])))
            survey->quoted = !survey->quoted;
        if (survey->quoted || (*at >= '-' && *at <= '9'))
            continue;
        if (comments && *at == '#' && at > first && at[-1] == ' ' && blank_at(at + 1, end))
            break;
        const char *candidate = *at ? strchr(candidates, *at) : NULL;
        if (candidate && !(*at == '\t' && at > first && strchr(",;", at[-1])))
            survey->seen |= 1u << (candidate - candidates);
        if (*at == ',') {
            survey->commas++;
            survey->spaced_commas += at[1] == ' ';
            survey->decimal_commas += is_decimal_mark(at, first, end);
        }
        survey->several_words |= *at == ' ' && at > first && after_blanks(at, end) < end;
    }
}

/* A line such as #a,#b is data. */
static bool is_comment(const char *first, const char *end)
{
    return *first == '#' &&
           !(is_hash_name(first) && memchr(first + 1, '#', (size_t)(end - first - 1)));
}

typedef struct {
    size_t words, numbers;
    size_t tabs, inner_tabs; /* in all, and before the last word */
} Spacing;

static Spacing measure(const char *at, const char *end)
{
    Spacing spacing = {0};
    for (size_t word; at < end && *at != '#'; at += MAX(word, 1)) {
        word = strcspn(at, " \t\r\n");
        spacing.tabs += *at == '\t';
        if (word == 0)
            continue;
        spacing.words++;
        spacing.numbers += number_is_written(at, word);
        spacing.inner_tabs = spacing.tabs;
    }
    return spacing;
}

/* Whether tabs only line columns up: the lines with numbers have as many words each but not as many
 * tabs, or too few tabs for the header. */
static bool tabs_only_align(const char *text, size_t length)
{
    Spacing header = {0}, first = {0};
    bool uneven = false;
    for (Lines lines = lines_of(text, length); lines.number < SAMPLE_LINES && lines_next(&lines);) {
        if (line_length(&lines) > SAMPLE_BYTES || memchr(lines.text, '"', line_length(&lines)))
            return false;
        Spacing line = measure(lines.text, lines.end);
        if (line.numbers == 0 && line.words > 0 && first.words == 0)
            header = line;
        if (line.numbers == 0)
            continue;
        first = first.words ? first : line;
        if (line.words != first.words)
            return false;
        uneven |= (line.tabs != first.tabs && line.inner_tabs != first.inner_tabs) ||
                  (header.inner_tabs > line.tabs && header.words < line.words);
    }
    return uneven;
}

char separator_guess(const char *text, size_t length, bool comments)
{
    unsigned votes[sizeof candidates] = {0}, total = 0, last = 0, sure_commas = 0;
    for (Lines lines = lines_of(text, length); total < SAMPLE_LINES && lines_next(&lines);) {
        const char *first = after_blanks(lines.text, lines.end);
        if (first == lines.end || (comments && is_comment(first, lines.end)) ||
            ((*first == '#' || *first == '%') && first[1] == ' '))
            continue;
        if (total == 0 && (*first == ',' || *first == ';'))
            return *first; /* after an empty corner */
        Survey survey = {0};
        do
            survey_line(&survey, lines.text, lines.text + MIN(line_length(&lines), SAMPLE_BYTES),
                        comments);
        while (survey.quoted && line_length(&lines) < SAMPLE_BYTES && lines_next(&lines));
        /* "sun 0,9 0,1" has no separator, but "5 May 2024,18" under "date,heat" has one. */
        if (survey.decimal_commas < survey.commas && survey.spaced_commas == 0)
            sure_commas = survey.commas;
        bool marks = survey.decimal_commas == survey.commas && survey.several_words &&
                     survey.commas != sure_commas;
        last = marks ? survey.seen & ~COMMA : survey.seen;
        for (unsigned i = 0; candidates[i]; i++)
            votes[i] += last >> i & 1;
        total++;
    }
    /* Title rows may be half of a small file, but they are not its end. */
    for (unsigned i = 0; candidates[i]; i++)
        if (2 * votes[i] > total || (last >> i & 1 && votes[i] > 1 && total - votes[i] <= 4))
            return (char)(candidates[i] == '\t' && comments && tabs_only_align(text, length)
                              ? ' '
                              : candidates[i]);
    return ' ';
}
