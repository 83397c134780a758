#include "text/soundness.h"

static bool parts_are_sound(const TextModel *model)
{
    const TextPart *parts = (const TextPart *)model->parts->data;
    for (guint i = 0; i < model->parts->len; i++) {
        const TextPart *part = &parts[i];
        if (!(part->weight >= TEXT_MIN_WEIGHT && part->weight <= TEXT_MAX_WEIGHT) ||
            part->offset >= model->text_size)
            return false;
        if (i == 0 ? part->offset != 0 || part->position != 0
                   : part->offset <= part[-1].offset || part->position < part[-1].position ||
                         model->text[part->offset - 1] != '\n')
            return false;
    }
    return model->parts->len > 0;
}

static bool source_is_sound(const TextModel *model)
{
    if (model->length == 0 || model->text_size == 0 || model->text[model->text_size] != '\0' ||
        model->text[model->text_size - 1] != '\n' || model->tokens[0] != TOKEN_START ||
        !g_utf8_validate_len(model->text, model->text_size, NULL))
        return false;
    Token limit = vocabulary_limit(model->vocabulary);
    uint32_t previous = 0, starts = 0;
    for (size_t i = 0; i < model->length; i++) {
        uint32_t end = model->ends[i];
        if (model->tokens[i] >= limit || end < previous || end >= model->text_size ||
            (model->text[end] & 0xC0) == 0x80)
            return false;
        starts += model->tokens[i] == TOKEN_START;
        previous = end;
    }
    return starts == model->ngrams->grams[1].count;
}

static bool level_is_sound(const TextModel *model, unsigned length)
{
    const Ngrams *ngrams = model->ngrams;
    const GramId *level = ngrams->level;
    Token limit = vocabulary_limit(model->vocabulary);
    uint64_t covered = 0;
    bool sound = ngrams->grams[level[length]].children == level[length + 1];
    for (GramId id = level[length]; id < level[length + 1]; id++) {
        const Gram *gram = &ngrams->grams[id];
        sound &= gram->count > 0 && gram->first >= covered && gram->children <= gram[1].children &&
                 gram->shorter >= level[length - 1] && gram->shorter < level[length];
        /* The single tokens are all but the unknown word, in order. */
        sound &= length == 1 ? gram->token == (id < TOKEN_FIRST ? id - 1 : id)
                             : gram->token != TOKEN_START && gram->token != TOKEN_UNKNOWN &&
                                   gram->token < limit;
        covered = (uint64_t)gram->first + gram->count;
    }
    return sound && covered <= model->length;
}

static bool children_are_sorted(const Ngrams *ngrams)
{
    const Gram *grams = ngrams->grams;
    /* Counting the descents, here and between families, takes no branch that depends on the data.
     */
    size_t descents = 0;
    for (GramId id = 2; id < ngrams_size(ngrams); id++)
        descents += grams[id].token <= grams[id - 1].token;
    for (GramId parent = 1; parent < ngrams->level[ngrams->order + 1]; parent++) {
        GramId first = grams[parent].children;
        descents -=
            first < ngrams_end(ngrams, parent) && grams[first].token <= grams[first - 1].token;
    }
    return descents == 0;
}

static bool tree_is_sound(const TextModel *model)
{
    const Ngrams *ngrams = model->ngrams;
    const GramId *level = ngrams->level;
    if (level[0] != 0 || level[1] != 1 || level[2] != vocabulary_limit(model->vocabulary) ||
        level[2] == TOKEN_FIRST)
        return false;
    for (unsigned length = 1; length <= ngrams->order + 1; length++)
        if (level[length + 1] < level[length])
            return false;
    const Gram *root = &ngrams->grams[GRAM_ROOT];
    if (root->children != 1 || root->shorter != GRAM_ROOT || root->count != model->length ||
        ngrams->grams[ngrams_size(ngrams)].children != ngrams_size(ngrams))
        return false;
    for (unsigned length = 1; length <= ngrams->order + 1; length++)
        if (!level_is_sound(model, length))
            return false;
    return children_are_sorted(ngrams);
}

bool text_model_is_sound(const TextModel *model)
{
    return tree_is_sound(model) && source_is_sound(model) && parts_are_sound(model);
}
