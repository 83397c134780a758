#include "text/line.h"

#include "text/sequences.h"
#include "text/source.h"
#include "text/tokens.h"

enum {
    MAX_NAMED = 5,
    BATCH = 32
};

/* More bytes than this between two words are a drawing or a table, not punctuation. */
#define MAX_PIECE 512

static void make_room(Line *line)
{
    if (line->length < line->capacity)
        return;
    line->capacity = 2 * line->capacity + 32;
    line->tokens = g_renew(Token, line->tokens, line->capacity);
    line->steps = g_renew(LineStep, line->steps, line->capacity);
}

static void push(Line *line, Token token, GramId gram, uint32_t occurrence)
{
    make_room(line);
    Context after = estimator_advance(line->estimator, line_context(line, line->length), gram);
    line->tokens[line->length] = token;
    line->steps[line->length++] = (LineStep){gram, after, occurrence};
}

/* The last sequence of the typed text, with the space after it, which is a letter too. */
static Span last_sequence(const TextModel *model, Span text)
{
    const char *line_break = strrchr(text.begin, '\n');
    Span rest = text, last = text;
    while (sequence_next(&rest, FORM_WRAPPED, &last))
        continue;
    /* In verse a line goes on after a full stop. */
    Span source = {model->text, model->text + model->text_size};
    if (last.begin > text.begin && model->length > 0 &&
        text_form(source, model->settings.split) == FORM_LINES)
        last.begin = line_break ? line_break : text.begin;
    return (Span){skip_spaces(last.begin, text.end), text.end};
}

Line *line_new(const Estimator *estimator, const char *typed)
{
    Line *line = g_new0(Line, 1);
    line->estimator = estimator;
    line->typed = g_strdup(typed);
    line->typed_sequence = last_sequence(estimator->model, span_of(line->typed));
    g_autoptr(GArray) tokens = g_array_new(false, false, sizeof(Token));
    text_model_read(estimator->model, line->typed_sequence, tokens);
    for (guint i = 0; i < tokens->len; i++) {
        Token token = g_array_index(tokens, Token, i);
        push(line, token, estimator_gram(estimator, line_context(line, i), token), 0);
    }
    line->typed_length = line->length;
    return line;
}

Line *line_copy(const Line *line)
{
    Line *copy = g_memdup2(line, sizeof *line);
    copy->typed = g_strdup(line->typed);
    copy->typed_sequence = (Span){copy->typed + (line->typed_sequence.begin - line->typed),
                                  copy->typed + (line->typed_sequence.end - line->typed)};
    copy->capacity = line->length;
    copy->tokens = g_memdup2(line->tokens, line->length * sizeof(Token));
    copy->steps = g_memdup2(line->steps, line->length * sizeof(LineStep));
    return copy;
}

void line_free(Line *line)
{
    if (!line)
        return;
    g_free(line->typed);
    g_free(line->tokens);
    g_free(line->steps);
    g_free(line);
}

Context line_context(const Line *line, size_t index)
{
    return index > 0 ? line->steps[index - 1].after : estimator_start(line->estimator);
}

void line_append(Line *line, GramId gram, Random *random)
{
    const Gram *entry = &line->estimator->ngrams->grams[gram];
    push(line, entry->token, gram, random_below(random, entry->count));
}

bool line_is_ended(const Line *line)
{
    return line->length > 0 && line->tokens[line->length - 1] == TOKEN_END;
}

Span line_typed_token(const Line *line, size_t index)
{
    Span rest = line->typed_sequence, word = rest;
    for (size_t i = 0; i <= index; i++)
        token_next(&rest, line->estimator->settings.unit, &word);
    return word;
}

void line_notice_unknown(const Line *line, Progress *progress)
{
    for (size_t i = 0, named = 0; i < line->typed_length && named < MAX_NAMED; i++) {
        if (line->tokens[i] != TOKEN_UNKNOWN)
            continue;
        Span word = line_typed_token(line, i);
        progress_notice(progress, "The source never has \"%.*s\".", (int)span_size(word),
                        word.begin);
        named++;
    }
}

bool line_would_copy(Line *line, Token token, size_t limit)
{
    if (token == TOKEN_END || line->length < limit)
        return false;
    make_room(line);
    line->tokens[line->length] = token;
    return source_find(line->estimator->model, line->tokens + line->length - limit, limit + 1) !=
           POSITION_NONE;
}

uint32_t line_find_whole(const Line *line, size_t length)
{
    g_autofree Token *whole = g_new(Token, length + 2);
    whole[0] = TOKEN_START;
    for (size_t i = 0; i < length; i++)
        whole[i + 1] = line->tokens[i];
    whole[length + 1] = TOKEN_END;
    uint32_t start = source_find(line->estimator->model, whole, length + 2);
    return start == POSITION_NONE || length == 0 ? POSITION_NONE : start + 1;
}

static void write_space(GString *out, size_t begin, Span word)
{
    gunichar before = character_before(out->str + begin, out->str + out->len);
    bool opened = character_in(before, "([{„«") ||
                  (character_in(before, "\"“‘") &&
                   !g_unichar_isgraph(
                       character_before(out->str + begin, g_utf8_prev_char(out->str + out->len))));
    if (before != 0 && before != ' ' && !opened &&
        !character_is_unspaced(character_at(word.begin, word.end)))
        g_string_append_c(out, ' ');
}

/* A word where the source never has it: after a space, or with a capital where lines have one. */
static void write_plain(const Line *line, size_t index, GString *out, size_t begin)
{
    const TextModel *model = line->estimator->model;
    if (line->tokens[index] == TOKEN_END)
        return;
    Span word = source_spelling(model, ngrams_child(model->ngrams, GRAM_ROOT, line->tokens[index]));
    if (model->settings.unit == UNIT_WORD)
        write_space(out, begin, word);
    Span opening = model->length > 0 ? source_piece(model, 1) : span_of("A"), first = opening;
    if (index == 0 && span_size(word) > 0 && token_next(&opening, UNIT_WORD, &first) &&
        g_unichar_isupper(g_utf8_get_char(first.begin))) {
        g_string_append_unichar(out, g_unichar_totitle(g_utf8_get_char(word.begin)));
        word.begin = g_utf8_next_char(word.begin);
    }
    span_append(out, word);
}

/* Writes what was typed. True if that ends in punctuation or a space, which then stand in for the
 * source's. */
static bool write_typed(const Line *line, GString *out, size_t *ends)
{
    Span rest = line->typed_sequence, word;
    const char *written = skip_spaces(line->typed, rest.end);
    for (size_t i = 0; token_next(&rest, line->estimator->settings.unit, &word); i++) {
        span_append(out, (Span){written, word.end});
        written = word.end;
        if (ends)
            ends[i] = out->len;
    }
    if (skip_spaces(written, rest.end) == rest.end)
        return false;
    span_append(out, (Span){written, rest.end});
    return true;
}

/* Where each of some drawn tokens stands in the source. Each step is a loop of its own, so that its
 * cache misses overlap. */
static void find_pieces(const Line *line, size_t first, size_t count, Span *pieces)
{
    const TextModel *model = line->estimator->model;
    uint32_t positions[BATCH];
    for (size_t i = 0; i < count; i++) {
        const LineStep *step = &line->steps[first + i];
        /* Only an occurrence after the same token has punctuation that fits; a full stop fits any.
         */
        bool fits = step->gram >= model->ngrams->level[2] || line->tokens[first + i] == TOKEN_END;
        positions[i] =
            fits ? source_occurrence(model, step->gram, step->occurrence) : POSITION_NONE;
    }
    for (size_t i = 0; i < count; i++) {
        pieces[i] = positions[i] == POSITION_NONE ? (Span){0} : source_piece(model, positions[i]);
        if (span_size(pieces[i]) > MAX_PIECE)
            pieces[i] = (Span){0};
        __builtin_prefetch(pieces[i].begin);
    }
}

/* Each letter comes from a place of its own, where the word may be in capitals or not. */
static void write_letter(const TextModel *model, Span letter, GString *out, size_t begin)
{
    const char *end = out->str + out->len;
    gunichar ours = character_before(out->str + begin, end);
    gunichar theirs = character_before(model->text, letter.begin);
    gunichar given = character_at(letter.begin, letter.end), fitted = given;
    if (g_unichar_islower(ours) && g_unichar_isupper(theirs))
        fitted = g_unichar_tolower(given);
    else if (g_unichar_isupper(ours) && g_unichar_islower(theirs) &&
             g_unichar_isupper(character_before(out->str + begin, g_utf8_prev_char(end))))
        fitted = g_unichar_toupper(given);
    if (fitted != given) {
        g_string_append_unichar(out, fitted);
        letter.begin = g_utf8_next_char(letter.begin);
    }
    span_append(out, letter);
}

void line_write(const Line *line, GString *out, size_t *ends)
{
    size_t begin = out->len;
    bool punctuated = write_typed(line, out, ends);
    Span pieces[BATCH] = {0};
    for (size_t i = line->typed_length; i < line->length; i++) {
        size_t drawn = i - line->typed_length;
        if (drawn % BATCH == 0)
            find_pieces(line, i, MIN(BATCH, line->length - i), pieces);
        if (!pieces[drawn % BATCH].begin || (punctuated && drawn == 0))
            write_plain(line, i, out, begin);
        else if (line->estimator->settings.unit == UNIT_LETTER)
            write_letter(line->estimator->model, pieces[drawn % BATCH], out, begin);
        else
            span_append(out, pieces[drawn % BATCH]);
        if (ends)
            ends[i] = out->len;
    }
}
