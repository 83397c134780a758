#include "cipher/model/counts.h"

void word_counts_free(WordCounts *counts)
{
    g_free((void *)counts->words);
    g_free((void *)counts->letters);
    g_free((void *)counts->followers);
    g_free((void *)counts->pair_counts);
    g_free((void *)counts->triples);
    g_free(counts);
}

void word_append(GString *out, const WordCounts *counts, WordId word)
{
    for (guint i = 0; i < word_length(counts, word); i++)
        g_string_append_unichar(out, counts->alphabet.character[word_letters(counts, word)[i]]);
}

void word_counts_letter_pairs(const WordCounts *counts, Spacing spacing, PairCounts *pairs)
{
    *pairs = (PairCounts){.alphabet = counts->alphabet, .spacing = spacing};
    guint8 space = alphabet_space(&counts->alphabet), stop = alphabet_stop(&counts->alphabet);
    for (WordId id = 0; id < counts->word_count; id++) {
        const KnownWord *word = &counts->words[id];
        const guint8 *letters = word_letters(counts, id);
        guint length = word_length(counts, id);
        for (guint i = 1; i < length; i++)
            pairs->count[letters[i - 1]][letters[i]] += word->count;

        guint64 *after_last = pairs->count[letters[length - 1]];
        if (spacing == SPACING_NONE) {
            for (guint32 i = word->first_pair; i < word[1].first_pair; i++)
                after_last[*word_letters(counts, counts->followers[i])] += counts->pair_counts[i];
            continue;
        }
        guint32 stops = spacing == SPACING_SCRAMBLED ? MIN(word->stops, word->count) : 0;
        pairs->count[space][letters[0]] += word->count;
        after_last[space] += word->count - stops;
        after_last[stop] += stops;
        pairs->count[stop][space] += stops;
    }
}

CountsWriter counts_writer_new(void)
{
    return (CountsWriter){
        .words = g_array_new(FALSE, FALSE, sizeof(KnownWord)),
        .letters = g_array_new(FALSE, FALSE, sizeof(guint8)),
        .followers = g_array_new(FALSE, FALSE, sizeof(WordId)),
        .pair_counts = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
}

void counts_writer_add_word(CountsWriter *writer, const guint8 *letters, guint length,
                            KnownWord word)
{
    word.spelling = writer->letters->len;
    word.first_pair = writer->followers->len;
    g_array_append_val(writer->words, word);
    g_array_append_vals(writer->letters, letters, length);
}

void counts_writer_add_pair(CountsWriter *writer, WordId follower, guint32 count)
{
    g_array_append_val(writer->followers, follower);
    g_array_append_val(writer->pair_counts, count);
}

WordCounts *counts_writer_finish(CountsWriter *writer, const Alphabet *alphabet)
{
    WordCounts *counts = g_new0(WordCounts, 1);
    counts->class_count = 1;
    counts->alphabet = *alphabet;
    counts->word_count = writer->words->len;
    counts_writer_add_word(writer, NULL, 0, (KnownWord){0});
    counts->words = (void *)g_array_free(writer->words, FALSE);
    counts->letters = (void *)g_array_free(writer->letters, FALSE);
    counts->followers = (void *)g_array_free(writer->followers, FALSE);
    counts->pair_counts = (void *)g_array_free(writer->pair_counts, FALSE);
    return counts;
}
