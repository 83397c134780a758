#include "text/model.h"

#include "text/sequences.h"
#include "text/tokens.h"

enum {
    TOKENS_PER_UPDATE = 1 << 16
};

static void clear_part(void *part)
{
    g_free(((TextPart *)part)->name);
}

TextModel *text_model_new(const TextSettings *settings)
{
    TextModel *model = g_atomic_rc_box_new0(TextModel);
    model->settings = *settings;
    model->parts = g_array_new(false, false, sizeof(TextPart));
    g_array_set_clear_func(model->parts, clear_part);
    model->vocabulary = vocabulary_new();
    return model;
}

TextModel *text_model_ref(TextModel *model)
{
    return g_atomic_rc_box_acquire(model);
}

static void clear_model(void *data)
{
    TextModel *model = data;
    g_array_unref(model->parts);
    vocabulary_free(model->vocabulary);
    if (model->storage) {
        g_bytes_unref(model->storage);
        g_free(model->ngrams);
        return;
    }
    g_free(model->text);
    g_free(model->tokens);
    g_free(model->ends);
    ngrams_free(model->ngrams);
}

void text_model_unref(TextModel *model)
{
    if (model)
        g_atomic_rc_box_release_full(model, clear_model);
}

static bool fail_memory(GError **error)
{
    return fail(error, ERROR_LIMIT, "There is not enough memory for so much text. Use less of it.");
}

bool text_model_add(TextModel *model, const char *name, Span text, double weight, GError **error)
{
    size_t size = span_size(text);
    if (model->text_size + size >= TEXT_MAX_BYTES)
        return fail(error, ERROR_LIMIT, "%s: a model takes at most %zu MB of text. Use less of it.",
                    name, TEXT_MAX_BYTES / 1000000);
    char *all = g_try_realloc(model->text, model->text_size + size + 2);
    if (!all)
        return fail_memory(error);
    TextPart part = {g_utf8_make_valid(name, -1), weight, (uint32_t)model->text_size, 0};
    g_array_append_val(model->parts, part);
    size = text_copy_plain(all + model->text_size, text);
    memcpy(all + model->text_size + size, "\n", 2);
    model->text = all;
    model->text_size += size + 1;
    return true;
}

static Span part_text(const TextModel *model, guint index)
{
    const TextPart *part = &g_array_index(model->parts, TextPart, index);
    size_t end = index + 1 < model->parts->len ? part[1].offset : model->text_size;
    return (Span){model->text + part->offset, model->text + end - 1};
}

/* Called before each TOKENS_PER_UPDATE tokens: checks the limits and makes room for them. */
static bool prepare_tokens(TextModel *model, const char *at, Progress *progress, GError **error)
{
    if (model->length > NGRAMS_MAX_TOKENS ||
        vocabulary_limit(model->vocabulary) > TEXT_MAX_VOCABULARY)
        return fail(error, ERROR_LIMIT,
                    "A model takes at most %s tokens, %s of them different. Use less text.",
                    number_grouped(NGRAMS_MAX_TOKENS).text,
                    number_grouped(TEXT_MAX_VOCABULARY).text);
    /* Starting with room for ordinary prose spares the moves that would leave holes in the heap. */
    size_t capacity = MAX(model->length + TOKENS_PER_UPDATE, model->text_size / 5);
    Token *tokens = g_try_renew(Token, model->tokens, capacity);
    if (tokens)
        model->tokens = tokens;
    uint32_t *ends = g_try_renew(uint32_t, model->ends, capacity);
    if (ends)
        model->ends = ends;
    if (!tokens || !ends)
        return fail_memory(error);
    return progress_update(progress, (double)(at - model->text) / (double)model->text_size, error);
}

static inline bool push(TextModel *model, Token token, const char *end, Progress *progress,
                        GError **error)
{
    if (model->length % TOKENS_PER_UPDATE == 0 && !prepare_tokens(model, end, progress, error))
        return false;
    model->tokens[model->length] = token;
    model->ends[model->length++] = (uint32_t)(end - model->text);
    return true;
}

static bool read_sequence(TextModel *model, Span sequence, Progress *progress, GError **error)
{
    Span rest = sequence, word;
    if (!token_next(&rest, model->settings.unit, &word))
        return true;
    if (!push(model, TOKEN_START, sequence.begin, progress, error))
        return false;
    do {
        TokenKey key;
        token_key(word, &key);
        Token token = vocabulary_add(model->vocabulary, key.text, key.length);
        if (!push(model, token, word.end, progress, error))
            return false;
    } while (token_next(&rest, model->settings.unit, &word));
    return push(model, TOKEN_END, sequence.end, progress, error);
}

bool text_model_add_model(TextModel *model, const TextModel *other, double weight, GError **error)
{
    for (guint i = 0; i < other->parts->len; i++) {
        const TextPart *part = &g_array_index(other->parts, TextPart, i);
        double product = CLAMP(weight * part->weight, TEXT_MIN_WEIGHT, TEXT_MAX_WEIGHT);
        if (!text_model_add(model, part->name, part_text(other, i), product, error))
            return false;
    }
    return true;
}

bool text_model_train(TextModel *model, Progress *progress, GError **error)
{
    progress_begin(progress, "Reading");
    for (guint i = 0; i < model->parts->len; i++) {
        g_array_index(model->parts, TextPart, i).position = (uint32_t)model->length;
        Span rest = part_text(model, i), sequence;
        TextForm form = text_form(rest, model->settings.split);
        while (sequence_next(&rest, form, &sequence))
            if (!read_sequence(model, sequence, progress, error))
                return false;
    }
    if (model->length == 0)
        return fail(
            error, ERROR_INPUT, "%s: there are no %ss to learn from. Give a text with some.",
            model->parts->len == 1 ? g_array_index(model->parts, TextPart, 0).name : "the texts",
            unit_names[model->settings.unit]);
    model->ngrams =
        ngrams_count(model->tokens, model->length, model->settings.order, progress, error);
    return model->ngrams != NULL;
}

TextModel *text_model_adapt(TextModel *model, const TextSettings *settings, Progress *progress,
                            GError **error)
{
    if (settings->order <= model->settings.order && settings->unit == model->settings.unit &&
        settings->split == model->settings.split)
        return text_model_ref(model);
    return text_model_retrain(model, settings, progress, error);
}

TextModel *text_model_retrain(const TextModel *model, const TextSettings *settings,
                              Progress *progress, GError **error)
{
    if (model->length == 0)
        return fail_null(
            error, ERROR_USAGE,
            "A language comes as counts of %ss up to order %u. Train on a text for anything else.",
            unit_names[model->settings.unit], model->settings.order);
    g_autoptr(TextModel) adapted = text_model_new(settings);
    if (!text_model_add_model(adapted, model, 1, error))
        return NULL;
    return text_model_train(adapted, progress, error) ? g_steal_pointer(&adapted) : NULL;
}

TextSize text_model_size(const TextModel *model)
{
    const Gram *grams = model->ngrams->grams;
    size_t sequences = grams[ngrams_child(model->ngrams, GRAM_ROOT, TOKEN_START)].count;
    return (TextSize){sequences, grams[GRAM_ROOT].count - 2 * sequences,
                      vocabulary_limit(model->vocabulary) - TOKEN_FIRST};
}

void text_model_read(const TextModel *model, Span text, GArray *tokens)
{
    for (Span word; token_next(&text, model->settings.unit, &word);) {
        TokenKey key;
        token_key(word, &key);
        /* The shipped languages spell their words without apostrophes. */
        for (char *mark; model->length == 0 && (mark = strchr(key.text, '\''));)
            memmove(mark, mark + 1, key.length-- - (size_t)(mark - key.text));
        Token token = vocabulary_find(model->vocabulary, key.text, key.length);
        g_array_append_val(tokens, token);
    }
}

const TextPart *text_model_part(const TextModel *model, uint32_t position)
{
    const TextPart *part = &g_array_index(model->parts, TextPart, 0);
    for (size_t count = model->parts->len; count > 1; count -= count / 2)
        part += part[count / 2].position <= position ? count / 2 : 0;
    return part;
}
