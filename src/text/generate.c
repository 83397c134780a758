#include "text/generate.h"

#include "text/balance.h"

#include "text/sampler.h"
#include "text/source.h"
#include "text/steering.h"
#include "text/tokens.h"

enum {
    DRAWS_PER_LINE = 1000000, /* before the wishes count as impossible */
    MAX_SETBACKS = 32,        /* without getting further, before a line starts afresh */
    STEERING_COST = 10,
    MAX_LOOKALIKES = 100000, /* words searched for a hint */
};

struct Generator {
    const Estimator *estimator;
    Wishes wishes; /* without its strings */
    Progress *progress;
    Random random;
    TokenSampler *sampler;
    Line *line;
    GArray *phrase;     /* the tokens to contain */
    Steering *steering; /* towards their beginning; NULL if there is nothing to do */
    size_t arrived;     /* the length of the line when it met that beginning, or SIZE_MAX */
    size_t draws;
    bool has_cut;
    GString *text;
};

/* Where a line is cut off if it has not ended and no other limit was asked for. */
static size_t usual_limit(Unit unit)
{
    return unit == UNIT_WORD ? 1000 : 5000;
}

/* The caller frees it. */
static char *without_accents(const char *text)
{
    char *plain = g_utf8_normalize(text, -1, G_NORMALIZE_NFD), *to = plain;
    for (const char *at = plain, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        if (!g_unichar_ismark(g_utf8_get_char(at)))
            to = (char *)memmove(to, at, (size_t)(next - at)) + (next - at);
    }
    *to = '\0';
    return plain;
}

/* A token that differs from the word only in its accents, or TOKEN_UNKNOWN. */
static Token find_lookalike(const Vocabulary *vocabulary, Span word)
{
    TokenKey key;
    token_key(word, &key);
    g_autofree char *wanted = without_accents(key.text);
    for (Token token = TOKEN_FIRST; token < MIN(vocabulary_limit(vocabulary), MAX_LOOKALIKES);
         token++) {
        const char *text = vocabulary_text(vocabulary, token);
        g_autofree char *plain = g_str_is_ascii(text) ? NULL : without_accents(text);
        if (g_str_equal(plain ? plain : text, wanted))
            return token;
    }
    return TOKEN_UNKNOWN;
}

/* Checks the line's tokens from the one numbered `first`. */
static bool check_known(const Line *line, size_t first, GError **error)
{
    for (size_t i = first; i < line->length; i++) {
        if (line->tokens[i] != TOKEN_UNKNOWN)
            continue;
        const TextModel *model = line->estimator->model;
        Span word = line_typed_token(line, i);
        Token like = find_lookalike(model->vocabulary, word);
        if (like != TOKEN_UNKNOWN) {
            Span meant = source_spelling(model, ngrams_child(model->ngrams, GRAM_ROOT, like));
            return fail(error, ERROR_INPUT, "The source never has \"%.*s\". Try \"%.*s\".",
                        (int)span_size(word), word.begin, (int)span_size(meant), meant.begin);
        }
        return fail(error, ERROR_INPUT, "The source never has \"%.*s\". Choose a %s that it has.",
                    (int)span_size(word), word.begin, unit_names[line->estimator->settings.unit]);
    }
    return true;
}

static bool check_fits(const Line *words, size_t max_length, GError **error)
{
    return max_length == 0 || words->length <= max_length ||
           fail(error, ERROR_INPUT, "\"%s\" alone has %zu %ss. Allow lines of that length.",
                words->typed, words->length, unit_names[words->estimator->settings.unit]);
}

static bool holds_phrase(const Line *line, const GArray *phrase)
{
    for (size_t i = 0; i + phrase->len <= line->length; i++)
        if (memcmp(line->tokens + i, phrase->data, phrase->len * sizeof(Token)) == 0)
            return true;
    return false;
}

static bool aim(Generator *generator, const char *contain, GError **error)
{
    const Estimator *estimator = generator->estimator;
    g_autoptr(Line) wanted = line_new(estimator, contain);
    if (!check_known(wanted, 0, error) || !check_fits(wanted, generator->wishes.max_length, error))
        return false;
    if (wanted->length == 0)
        return fail(error, ERROR_USAGE, "\"%s\" holds no word for lines to contain.", contain);
    g_array_append_vals(generator->phrase, wanted->tokens, (guint)wanted->length);
    if (holds_phrase(generator->line, generator->phrase))
        return true;
    size_t length = MIN(wanted->length, estimator->settings.order + 1);
    while (ngrams_find(estimator->ngrams, wanted->tokens, length) == GRAM_NONE)
        length--;
    Context from = line_context(generator->line, generator->line->length);
    generator->steering =
        steering_new(estimator, ngrams_find(estimator->ngrams, wanted->tokens, length), from,
                     generator->progress, error);
    if (!generator->steering)
        return false;
    g_array_remove_range(generator->phrase, 0, (guint)length);
    return estimator->lowest || steering_can_reach(generator->steering, from) ||
           fail(error, ERROR_INPUT,
                "No line leads from this beginning to \"%s\". Lower the order, or use smoothing.",
                contain);
}

static bool check_wishes(const Estimator *estimator, const Wishes *wishes, GError **error)
{
    unsigned order = estimator->settings.order;
    if (wishes->max_length > 0 && wishes->min_length > wishes->max_length)
        return fail(error, ERROR_USAGE, "The shortest length, %zu, is above the longest, %zu.",
                    wishes->min_length, wishes->max_length);
    if (wishes->max_copy > 0 && wishes->max_copy <= order && !estimator->lowest)
        return fail(error, ERROR_USAGE,
                    "At order %u any %u %ss in a row are from the source. Allow that many to be "
                    "copied, or lower the order.",
                    order, order + 1, unit_names[estimator->settings.unit]);
    return true;
}

Generator *generator_new(const Estimator *estimator, const Wishes *wishes, Progress *progress,
                         GError **error)
{
    g_autoptr(Generator) generator = g_new(Generator, 1);
    *generator = (Generator){.estimator = estimator,
                             .wishes = *wishes,
                             .progress = progress,
                             .random = random_seeded(wishes->seed, 0),
                             .line = line_new(estimator, wishes->begin ? wishes->begin : ""),
                             .phrase = g_array_new(false, false, sizeof(Token)),
                             .text = g_string_new("")};
    generator->wishes.begin = generator->wishes.contain = NULL;
    /* After an unknown word there would be nothing to go on from. */
    if (!check_wishes(estimator, wishes, error) ||
        !check_known(generator->line, MAX(generator->line->length, 1) - 1, error) ||
        !check_fits(generator->line, wishes->max_length, error) ||
        (wishes->contain && !aim(generator, wishes->contain, error)))
        return NULL;
    line_notice_unknown(generator->line, progress);
    generator->sampler = sampler_new(estimator, wishes->temperature, error);
    return generator->sampler ? g_steal_pointer(&generator) : NULL;
}

void generator_free(Generator *generator)
{
    if (!generator)
        return;
    sampler_free(generator->sampler);
    steering_free(generator->steering);
    line_free(generator->line);
    g_array_unref(generator->phrase);
    g_string_free(generator->text, true);
    g_free(generator);
}

/* The next gram on the way to the phrase or through the rest of it, or GRAM_NONE. */
static GramId draw_for_phrase(Generator *generator, Context context)
{
    const Estimator *estimator = generator->estimator;
    size_t length = generator->line->length;
    generator->draws += STEERING_COST;
    if (generator->arrived <= length) {
        Token token = g_array_index(generator->phrase, Token, length - generator->arrived);
        bool possible = estimator_probability(estimator, context, token) > 0;
        return possible ? estimator_gram(estimator, context, token) : GRAM_NONE;
    }
    /* Where the counts lead nowhere, smoothing still can. */
    GramId gram = steering_can_reach(generator->steering, context)
                      ? steering_draw(generator->steering, context, &generator->random)
                      : sampler_draw(generator->sampler, context, &generator->random);
    generator->arrived = steering_has_arrived(generator->steering, gram) ? length + 1 : SIZE_MAX;
    return estimator->ngrams->grams[gram].token == TOKEN_END ? GRAM_NONE : gram;
}

static GramId draw(Generator *generator)
{
    size_t length = generator->line->length;
    Context context = line_context(generator->line, length);
    generator->draws++;
    if (generator->steering &&
        (generator->arrived > length || length - generator->arrived < generator->phrase->len))
        return draw_for_phrase(generator, context);
    return sampler_draw(generator->sampler, context, &generator->random);
}

static bool is_allowed(Generator *generator, Token token)
{
    const Wishes *wishes = &generator->wishes;
    Line *line = generator->line;
    if (token == TOKEN_END)
        return line->length >= MAX(wishes->min_length, 1) &&
               !(wishes->novel && line_find_whole(line, line->length) != POSITION_NONE);
    return wishes->max_copy == 0 || !line_would_copy(line, token, wishes->max_copy);
}

/* Draws one line. A token that breaks a wish sends it back a little way, further each time. */
static bool attempt(Generator *generator)
{
    const Wishes *wishes = &generator->wishes;
    Line *line = generator->line;
    size_t limit = wishes->max_length > 0 ? wishes->max_length
                                          : MAX(wishes->min_length, line->typed_length) +
                                                usual_limit(line->estimator->settings.unit);
    line->length = line->typed_length;
    generator->arrived = SIZE_MAX;
    size_t furthest = line->length;
    for (uint32_t setbacks = 0; setbacks < MAX_SETBACKS && line->length <= limit;) {
        GramId gram = draw(generator);
        if (gram == GRAM_NONE ||
            !is_allowed(generator, generator->estimator->ngrams->grams[gram].token)) {
            size_t back = random_below(&generator->random, ++setbacks);
            line->length -= MIN(back, line->length - line->typed_length);
            continue;
        }
        line_append(line, gram, &generator->random);
        if (line_is_ended(line))
            return line->length <= limit + 1;
        if (line->length > furthest) {
            furthest = line->length;
            setbacks = 0;
        }
    }
    if (line->length <= limit || wishes->max_length > 0 ||
        (generator->steering && generator->arrived > limit - MIN(limit, generator->phrase->len)))
        return false;
    line->length = limit;
    if (!generator->has_cut)
        progress_notice(generator->progress, "A line had not ended after %zu %ss, and was cut off.",
                        limit, unit_names[line->estimator->settings.unit]);
    generator->has_cut = true;
    return true;
}

const char *generator_next(Generator *generator, GError **error)
{
    for (generator->draws = 0; !attempt(generator); generator->draws++)
        if (generator->draws > DRAWS_PER_LINE + 10 * generator->wishes.min_length)
            return fail_null(error, ERROR_UNSOLVED,
                             "No line was found within the limits on length and copying. Loosen "
                             "them, lower the order, or give more text.");
    GString *text = g_string_truncate(generator->text, 0);
    line_write(generator->line, text, NULL);
    balance_quotes(text, NULL, 0);
    return g_strstrip(text->str);
}

const Line *generator_line(const Generator *generator)
{
    return generator->line;
}
