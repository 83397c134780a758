#include "format/text/language_model.h"

#include "base/memory.h"
#include "cipher/language.h"
#include "cipher/model/tables.h"

/* Gives each word of running text its token. One that is only in a word list keeps 0. */
static Token *add_words(Vocabulary *vocabulary, const WordCounts *counts)
{
    Token *tokens = g_new0(Token, counts->word_count);
    g_autoptr(GString) text = g_string_new("");
    for (WordId word = 0; word < counts->word_count; word++) {
        if (counts->words[word].count == 0)
            continue;
        word_append(g_string_truncate(text, 0), counts, word);
        tokens[word] = vocabulary_add(vocabulary, text->str, text->len);
    }
    return tokens;
}

/* A single token's gram has the token's number, but for START and END, which come one later. */
static void add_pair(Ngrams *ngrams, Token second, uint32_t count)
{
    GramId shorter = second == TOKEN_END ? second + 1 : second;
    if (count > 0 && second != TOKEN_START)
        ngrams->grams[ngrams->level[3]++] =
            (Gram){.token = second, .count = count, .shorter = shorter};
}

static Ngrams *build_tree(const Tables *tables, const Token *tokens, Token limit)
{
    const WordCounts *counts = &tables->counts;
    g_autofree guint32 *pair_counts = tables_pair_counts(tables);
    Ngrams *ngrams = g_new(Ngrams, 1);
    size_t most = 3 * (size_t)limit + word_counts_pairs(counts) + 1;
    Gram *grams = memory_will_fill(g_new0(Gram, most), most * sizeof(Gram));
    *ngrams = (Ngrams){.order = 1, .level = {0, 1, limit, limit}, .grams = grams};
    uint32_t words = 0, sentences = 0;
    for (WordId word = 0; word < counts->word_count; word++) {
        add_pair(ngrams, tokens[word], counts->words[word].starts);
        words += counts->words[word].count;
        sentences += counts->words[word].starts;
    }
    grams[GRAM_ROOT] = (Gram){.count = words + 2 * sentences, .children = 1};
    grams[1] = (Gram){.token = TOKEN_START, .count = sentences, .children = limit};
    grams[2] = (Gram){.token = TOKEN_END, .count = sentences, .children = ngrams->level[3]};
    for (WordId id = 0; id < counts->word_count; id++) {
        const KnownWord *word = &counts->words[id];
        if (word->count == 0)
            continue;
        grams[tokens[id]] =
            (Gram){.token = tokens[id], .count = word->count, .children = ngrams->level[3]};
        add_pair(ngrams, TOKEN_END, word->stops);
        for (guint32 pair = word->first_pair; pair < word[1].first_pair; pair++)
            add_pair(ngrams, tokens[counts->followers[pair]], pair_counts[pair]);
    }
    for (GramId leaf = limit; leaf <= ngrams_size(ngrams); leaf++)
        grams[leaf].children = ngrams_size(ngrams);
    return ngrams;
}

TextModel *language_model_open(const char *code, GError **error)
{
    g_autoptr(Language) language = language_open(code, error);
    if (!language)
        return NULL;
    TextSettings settings = text_settings_default();
    settings.order = 1;
    TextModel *model = text_model_new(&settings);
    TextPart part = {.name = g_strdup(language_name(language)), .weight = 1};
    g_array_append_val(model->parts, part);
    const Tables *tables = language_tables(language);
    g_autofree Token *tokens = add_words(model->vocabulary, &tables->counts);
    model->ngrams = build_tree(tables, tokens, vocabulary_limit(model->vocabulary));
    return model;
}
