#include "text/source.h"

#include "text/tokens.h"

enum {
    SPELLING_SAMPLES = 7,
    PLACE_REACH = 200
};

uint32_t source_occurrence(const TextModel *model, GramId gram, uint32_t index)
{
    const Ngrams *ngrams = model->ngrams;
    if (model->length == 0)
        return POSITION_NONE;
    size_t position = (size_t)ngrams->positions[ngrams->grams[gram].first + index] +
                      ngrams_length(ngrams, gram) - 1;
    /* Only a forged model file could be out of range here. */
    return position > 0 && position < model->length ? (uint32_t)position : POSITION_NONE;
}

Span source_piece(const TextModel *model, uint32_t position)
{
    return (Span){model->text + model->ends[position - 1], model->text + model->ends[position]};
}

static Span spelling_at(const TextModel *model, uint32_t position)
{
    Span piece = source_piece(model, position), word = piece;
    token_next(&piece, model->settings.unit, &word);
    return character_is_space(character_at(word.begin, word.end)) ? span_of(" ") : word;
}

static bool spans_equal(Span a, Span b)
{
    return span_size(a) == span_size(b) && memcmp(a.begin, b.begin, span_size(a)) == 0;
}

Span source_spelling(const TextModel *model, GramId gram)
{
    const Gram *entry = &model->ngrams->grams[gram];
    Span best = span_of(vocabulary_text(model->vocabulary, entry->token));
    uint32_t samples = entry->token < TOKEN_FIRST ? 0 : MIN(entry->count, SPELLING_SAMPLES);
    unsigned lead = 0; /* Boyer and Moore's majority vote */
    for (uint32_t i = 0; i < samples; i++) {
        uint32_t position = source_occurrence(model, gram, entry->count / samples * i);
        if (position == POSITION_NONE)
            break;
        Span spelling = spelling_at(model, position);
        bool votes = entry->shorter != GRAM_ROOT || model->tokens[position - 1] != TOKEN_START;
        if (i == 0 || (votes && lead == 0))
            best = spelling;
        if (votes)
            lead = spans_equal(spelling, best) ? lead + 1 : lead - 1;
    }
    return best;
}

/* Searches the occurrences of the rarest gram among the tokens. */
uint32_t source_find(const TextModel *model, const Token *tokens, size_t length)
{
    const Ngrams *ngrams = model->ngrams;
    size_t depth = MIN(length, ngrams->order + 1), rarest_offset = 0;
    GramId gram = ngrams_find(ngrams, tokens, depth), rarest = gram;
    if (gram == GRAM_NONE || length > model->length)
        return POSITION_NONE;
    for (size_t i = depth; i < length && ngrams->grams[rarest].count > 1; i++) {
        gram = ngrams_child(ngrams, ngrams->grams[gram].shorter, tokens[i]);
        if (gram == GRAM_NONE)
            return POSITION_NONE;
        if (ngrams->grams[gram].count < ngrams->grams[rarest].count) {
            rarest = gram;
            rarest_offset = i + 1 - depth;
        }
    }
    const uint32_t *positions = ngrams->positions + ngrams->grams[rarest].first;
    for (uint32_t i = 0; i < ngrams->grams[rarest].count; i++) {
        size_t position = positions[i] - rarest_offset;
        if (position <= model->length - length &&
            memcmp(model->tokens + position, tokens, length * sizeof *tokens) == 0)
            return (uint32_t)position;
    }
    return POSITION_NONE;
}

GArray *source_copied_runs(const TextModel *model, const Token *tokens, size_t length,
                           size_t shortest)
{
    GArray *runs = g_array_new(false, false, sizeof(CopiedRun));
    CopiedRun run = {0, 0, POSITION_NONE}; /* the longest that ends just before token i */
    for (size_t i = 0; i <= length; i++) {
        size_t next = (size_t)run.position + run.length;
        if (i < length && run.length > 0 && next < model->length &&
            model->tokens[next] == tokens[i]) {
            run.length++;
            continue;
        }
        CopiedRun longer = {run.first, run.length + 1, POSITION_NONE};
        for (; i < length && longer.length > 0; longer.first++, longer.length--)
            if ((longer.position = source_find(model, tokens + longer.first, longer.length)) !=
                POSITION_NONE)
                break;
        if ((i == length || longer.first > run.first) && run.length >= MAX(shortest, 1))
            g_array_append_val(runs, run);
        run = longer;
    }
    return runs;
}

SourcePlace source_place(const TextModel *model, const CopiedRun *run)
{
    uint32_t first = MAX(run->position, 1), last = run->position + (uint32_t)run->length - 1;
    SourcePlace place = {.part = text_model_part(model, run->position)};
    Span piece = source_piece(model, first), word = piece;
    token_next(&piece, model->settings.unit, &word);
    place.run = (Span){word.begin, model->text + model->ends[MAX(first, last)]};

    uint32_t from = first - 1, to = MAX(first, last);
    while (from > 0 && model->tokens[from] != TOKEN_START && first - from < PLACE_REACH)
        from--;
    while (to + 1 < model->length && model->tokens[to] != TOKEN_END && to - last < PLACE_REACH)
        to++;
    place.sequence = (Span){model->text + model->ends[from], model->text + model->ends[to]};
    return place;
}

GArray *source_line_breaks(const TextModel *model)
{
    GArray *breaks = g_array_new(false, false, sizeof(uint32_t));
    for (const char *at = model->text; at && (at = strchr(at, '\n')); at++) {
        uint32_t offset = (uint32_t)(at - model->text);
        g_array_append_val(breaks, offset);
    }
    return breaks;
}

static size_t breaks_before(const GArray *breaks, size_t offset)
{
    size_t low = 0;
    for (size_t high = breaks->len; low < high;) {
        size_t middle = (low + high) / 2;
        if (g_array_index(breaks, uint32_t, middle) < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t source_line_number(const TextModel *model, const GArray *breaks, const SourcePlace *place)
{
    return 1 + breaks_before(breaks, (size_t)(place->run.begin - model->text)) -
           breaks_before(breaks, place->part->offset);
}
