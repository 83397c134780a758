#include "cipher/asides.h"

#include "cipher/census.h"
#include "cipher/search/score.h"

#define LONGEST_ASIDE 2000  /* bytes */
#define LONGEST_CAPTION 120 /* bytes, of one that need not be in a known language */
#define JUDGED_BYTES 120    /* of a sentence */
#define FEWEST_SYMBOLS 8    /* in a body */
#define BODY_SHARE 8        /* a body is at least one part in this many */
#define FEWEST_IN_BLOCK 30

/* By how much words must explain an aside better than chance does. A cipher gets so far once in
 * e to that power. */
#define PLAIN NATS(8)
#define PLAIN_IF_SET_OFF NATS(4.5) /* by a colon or a blank line */
#define GIVEN_UP NATS(12)
#define BREAK_COST NATS(1.5)

/* Where the lines, the sentences and what a colon announces start, and then the end. */
static GArray *find_cuts(const char *source)
{
    GArray *cuts = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t at = 0;
    g_array_append_val(cuts, at);
    while (source[at]) {
        bool ends = source[at] == '\n' ||
                    (at > 0 && strchr(":.?!", source[at]) &&
                     g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(source + at))) &&
                     source[at + 1] == ' ');
        at += 1 + (ends ? strspn(source + at + 1, source[at] == '\n' ? "\n" : " \n") : 0);
        if (ends || !source[at])
            g_array_append_val(cuts, at);
    }
    return cuts;
}

/* By how much the language's words explain the start of a stretch better than its letters do. */
static Cost plainness(const Language *language, const char *source, Stretch stretch)
{
    size_t to = MIN(stretch.to, stretch.from + JUDGED_BYTES);
    g_autofree char *text = g_utf8_make_valid(source + stretch.from, (gssize)(to - stretch.from));
    const Tables *tables = language_tables(language);
    Puzzle puzzle = {
        .alphabet = language_alphabet(language), .lexicon = &tables->lexicon, .spaced = true};
    g_autoptr(GByteArray) letters = alphabet_spell(puzzle.alphabet, text, SPACING_KEPT);
    if (letters->len == 0)
        return -NATS(character_census(text).letters);
    CipherKey same = {.plain[SYMBOL_BREAK] = alphabet_space(puzzle.alphabet)};
    Cost even = BREAK_COST, usual = BREAK_COST;
    for (guint8 *letter = letters->data; letter < letters->data + letters->len; letter++) {
        bool is_break = *letter == alphabet_space(puzzle.alphabet);
        even += is_break ? BREAK_COST : NATS(log(puzzle.alphabet->count));
        usual += is_break ? BREAK_COST : tables->unspaced.costs[*letter + 1];
        same.plain[*letter] = *letter;
        *letter = is_break ? SYMBOL_BREAK : *letter;
    }
    Passage passage = {letters->data, letters->len, to < stretch.to};
    return MIN(even, usual) - score_words(&puzzle, &passage, &same, NULL);
}

static bool is_set_off(const char *source, size_t cut)
{
    size_t at = cut;
    while (at > 0 && g_ascii_isspace(source[at - 1]))
        at--;
    return (at > 0 && source[at - 1] == ':') ||
           g_strstr_len(source + at, (gssize)(cut - at), "\n\n");
}

/* The number of the cut up to which the text is plainest, going from cut `start` by `step`. */
static int find_plain_end(const Language *language, const char *source, const GArray *cuts,
                          int start, int step)
{
    const size_t *cut = (const size_t *)cuts->data;
    Cost sum = 0, best = 0;
    int end = start;
    for (int i = start + step; i >= 0 && i < (int)cuts->len && sum > best - GIVEN_UP; i += step) {
        if (MAX(cut[i], cut[start]) - MIN(cut[i], cut[start]) > LONGEST_ASIDE)
            break;
        sum += plainness(language, source,
                         (Stretch){MIN(cut[i], cut[i - step]), MAX(cut[i], cut[i - step])});
        if (sum > best && sum >= (is_set_off(source, cut[i]) ? PLAIN_IF_SET_OFF : PLAIN)) {
            best = sum;
            end = i;
        }
    }
    return end;
}

static CharacterCensus census_of(const char *source, Stretch stretch)
{
    g_autofree char *text = g_strndup(source + stretch.from, stretch.to - stretch.from);
    return character_census(text);
}

static size_t count_visible(CharacterCensus census)
{
    return census.letters + census.signs + census.punctuation;
}

static bool is_enough(const char *source, Stretch body)
{
    return body.from < body.to && (body.to - body.from) * BODY_SHARE >= strlen(source) &&
           count_visible(census_of(source, body)) >= FEWEST_SYMBOLS;
}

static bool has_no_letters(const char *source, Stretch stretch)
{
    CharacterCensus census = census_of(source, stretch);
    return census.letters == 0 && count_visible(census) > 0;
}

/* Around a cipher without letters, a few words are an aside in any language. */
static Stretch find_letterless_body(const char *source, const GArray *cuts)
{
    const size_t *cut = (const size_t *)cuts->data;
    guint first = 0, last = cuts->len - 1;
    size_t length = cut[last], room = MIN(length / 2, LONGEST_CAPTION);
    while (cut[first + 1] <= room && !has_no_letters(source, (Stretch){cut[first], cut[first + 1]}))
        first++;
    while (last > first + 1 && cut[first] + length - cut[last - 1] <= room &&
           !has_no_letters(source, (Stretch){cut[last - 1], cut[last]}))
        last--;
    Stretch body = {cut[first], cut[last]};
    bool is_rule =
        body.from + strspn(source + body.from, (char[]){source[body.from], '\n', 0}) >= body.to;
    return !is_rule && has_no_letters(source, (Stretch){cut[first], cut[first + 1]}) &&
                   has_no_letters(source, body)
               ? body
               : (Stretch){0, 0};
}

static Stretch find_body_in(const Language *language, const char *source, const GArray *cuts)
{
    const size_t *cut = (const size_t *)cuts->data;
    int last = (int)cuts->len - 1;
    Stretch body = {cut[find_plain_end(language, source, cuts, 0, 1)],
                    cut[find_plain_end(language, source, cuts, last, -1)]};
    if (body.from >= body.to)
        return (Stretch){0, 0};
    bool is_whole = body.to - body.from == cut[last];
    return is_whole || plainness(language, source, body) <= 0 ? body : (Stretch){0, 0};
}

Stretch asides_find_body(const char *source)
{
    Stretch whole = {0, strlen(source)};
    g_autoptr(GArray) cuts = find_cuts(source);
    if (cuts->len < 3)
        return whole;
    Stretch body = find_letterless_body(source, cuts);
    if (!is_enough(source, body)) {
        body = whole;
        for (int i = 0; i < SHIPPED_LANGUAGE_COUNT && body.to - body.from == whole.to; i++) {
            g_autoptr(Language) language = language_open(shipped_languages[i].code, NULL);
            body = language ? find_body_in(language, source, cuts) : whole;
        }
    }
    if (body.to - body.from == whole.to || !is_enough(source, body))
        return whole;
    while (body.to < whole.to && g_ascii_isspace(source[body.to - 1]))
        body.to--;
    return body;
}

/* Leaves out the words that a block only begins or ends inside, unless it has no others. */
static Stretch trim_to_words(const char *source, Stretch block)
{
    Stretch words = block;
    while (words.from > 0 && words.from < block.to && g_ascii_isalpha(source[words.from - 1]))
        words.from++;
    while (words.to > block.from && g_ascii_isalpha(source[words.to]))
        words.to--;
    return (Stretch){words.from - block.from < FEWEST_SYMBOLS / 2 ? words.from : block.from,
                     block.to - words.to < FEWEST_SYMBOLS / 2 ? words.to : block.to};
}

Stretch asides_find_block(const char *source, size_t from)
{
    Stretch block = {from, from};
    char latest = 0, other = 0;
    size_t count = 0, run = 0, run_start = from; /* the run is of the latest letter */
    for (size_t at = from;; at++) {
        if (g_ascii_isspace(source[at]))
            continue;
        char letter = g_ascii_isalpha(source[at]) ? g_ascii_tolower(source[at]) : 0;
        if (!letter || (letter != latest && letter != other && other)) {
            if (count >= FEWEST_IN_BLOCK)
                return trim_to_words(source, block);
            if (!source[at])
                return (Stretch){at, at};
            count = letter ? run : 0;
            block.from = run_start;
        }
        if (letter != latest) {
            other = (char)(letter ? latest : 0);
            latest = letter;
            run = 0;
            run_start = at;
        }
        block = (Stretch){count > 0 ? block.from : at, at + 1};
        count += letter != 0;
        run += letter != 0;
    }
}
