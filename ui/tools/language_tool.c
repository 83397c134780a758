/* Makes a language's counts, for a maintainer, and its tables, for the build.
 *
 * A file of counts is gzipped text. It opens with the numbers of words and of classes. Then comes a
 * line for each word, in alphabetical order:
 *
 *     SHARED REST COUNT STARTS STOPS LISTED CLASS [STEP[:COUNT]]...
 *
 * The word is the first SHARED letters of the one before, then REST. Each STEP leads from the
 * number of one follower to that of the next, and a COUNT of 1 is left out. Last comes a line for
 * each pair of classes, with the classes that follow it as such steps. */
#include "base/argument.h"
#include "base/file.h"
#include "cipher/language.h"
#include "cipher/model/tables.h"
#include "cipher/model/tally.h"

#include <gio/gio.h>
#include <stdio.h>

static const char usage[] =
    "usage: language-tool count CODE COUNTS CLASSES WORD-LIST [WEIGHT TEXT]...\n"
    "       language-tool tables CODE COUNTS TABLES\n";

static GBytes *compress_bytes(GBytes *bytes, GError **error)
{
    g_autoptr(GConverter) gzip =
        G_CONVERTER(g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, 9));
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GInputStream) in = g_converter_input_stream_new(source, gzip);
    g_autoptr(GOutputStream) out = g_memory_output_stream_new_resizable();
    if (g_output_stream_splice(out, in, G_OUTPUT_STREAM_SPLICE_NONE, NULL, error) < 0 ||
        !g_output_stream_close(out, NULL, error))
        return NULL;
    return g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(out));
}

static bool write_bytes(const char *path, GBytes *bytes, GError **error)
{
    return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static void print_step(GString *out, guint32 step, guint32 count)
{
    g_string_append_printf(out, count > 1 ? " %u:%u" : " %u", step, count);
}

static void print_triples(GString *out, const WordCounts *counts)
{
    const Triple *triple = counts->triples, *end = triple + counts->triple_count;
    for (guint32 pair = 0; pair < counts->class_count * counts->class_count; pair++) {
        for (guint32 previous = 0; triple < end && triple->pair == pair; previous = triple++->third)
            print_step(out, triple->third - previous, triple->count);
        g_string_append_c(out, '\n');
    }
}

static void print_word(GString *out, const WordCounts *counts, WordId id)
{
    const guint8 *letters = word_letters(counts, id);
    guint shared = 0;
    while (id > 0 && shared < word_length(counts, id - 1) &&
           letters[shared] == word_letters(counts, id - 1)[shared])
        shared++;
    g_string_append_printf(out, "%u ", shared);
    for (guint i = shared; i < word_length(counts, id); i++)
        g_string_append_unichar(out, counts->alphabet.character[letters[i]]);

    const KnownWord *word = &counts->words[id];
    g_string_append_printf(out, " %u %u %u %u %u", word->count, word->starts, word->stops,
                           word->listed, word->class);
    WordId previous = 0;
    for (guint32 i = word->first_pair; i < word[1].first_pair; previous = counts->followers[i++])
        print_step(out, counts->followers[i] - previous, counts->pair_counts[i]);
    g_string_append_c(out, '\n');
}

static bool save_counts(const WordCounts *counts, const char *path, GError **error)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%u %u\n", counts->word_count, counts->class_count);
    for (WordId id = 0; id < counts->word_count; id++)
        print_word(out, counts, id);
    print_triples(out, counts);
    g_autoptr(GBytes) text = g_string_free_to_bytes(out);
    g_autoptr(GBytes) packed = compress_bytes(text, error);
    return packed && write_bytes(path, packed, error);
}

/* The number after one separator, which may end the line before. */
static guint32 next_number(const char **at)
{
    guint32 number = 0;
    for (*at += **at != '\0'; g_ascii_isdigit(**at); (*at)++)
        number = number * 10 + (guint32)(**at - '0');
    return number;
}

static guint32 next_count(const char **at)
{
    return **at == ':' ? next_number(at) : 1;
}

static WordCounts *parse_words(const char **at, guint32 word_count, const Alphabet *alphabet)
{
    CountsWriter writer = counts_writer_new();
    guint8 letters[WORD_MAX_LETTERS];
    for (WordId id = 0; id < word_count; id++) {
        guint length = next_number(at);
        for ((*at)++; **at != ' ' && length < WORD_MAX_LETTERS; *at = g_utf8_next_char(*at))
            letters[length++] = (guint8)alphabet_find(alphabet, g_utf8_get_char(*at));
        KnownWord word = {.count = next_number(at)};
        word.starts = next_number(at) % MAX_SENTENCES;
        word.stops = next_number(at) % MAX_SENTENCES;
        word.listed = next_number(at);
        word.class = next_number(at) % MAX_CLASSES;
        counts_writer_add_word(&writer, letters, length, word);
        for (WordId follower = 0; **at == ' ';) {
            follower += next_number(at);
            counts_writer_add_pair(&writer, follower, next_count(at));
        }
    }
    return counts_writer_finish(&writer, alphabet);
}

static void parse_triples(const char *at, WordCounts *counts)
{
    GArray *triples = g_array_new(FALSE, FALSE, sizeof(Triple));
    for (guint32 pair = 0; *++at; pair++)
        for (Triple triple = {.pair = pair}; *at == ' ';) {
            triple.third += (WordClass)next_number(&at);
            triple.count = next_count(&at);
            g_array_append_val(triples, triple);
        }
    counts->triple_count = triples->len;
    counts->triples = (void *)g_array_free(triples, FALSE);
}

/* The checksum of the compression vouches for the text, which only save_counts() writes. */
static WordCounts *load_counts(const char *path, const Alphabet *alphabet, GError **error)
{
    g_autoptr(GBytes) text = file_read(path, error);
    if (!text)
        return NULL;
    char *at;
    guint32 word_count = (guint32)g_ascii_strtoull(g_bytes_get_data(text, NULL), &at, 10);
    const char *rest = at;
    guint32 class_count = next_number(&rest);
    WordCounts *counts = parse_words(&rest, word_count, alphabet);
    counts->class_count = class_count;
    parse_triples(rest, counts);
    return counts;
}

/* Each line is a frequency per billion, a space and a word. */
static bool add_word_list(WordTally *tally, const char *path, GError **error)
{
    g_autoptr(GBytes) text = file_read_text(path, NULL, error);
    if (!text)
        return false;
    g_auto(GStrv) lines = g_strsplit_set(g_bytes_get_data(text, NULL), "\n", -1);
    for (char **line = lines; *line; line++) {
        char *word;
        guint32 frequency = (guint32)g_ascii_strtoull(*line, &word, 10);
        if (*word == ' ')
            tally_add_listed(tally, word + 1, frequency);
    }
    return true;
}

static bool make_counts(const Alphabet *alphabet, char **arguments, GError **error)
{
    g_autoptr(WordTally) tally = tally_new(alphabet);
    guint64 classes = 1;
    if (!argument_count("CLASSES", arguments[1], 1, MAX_CLASSES, &classes, error) ||
        !add_word_list(tally, arguments[2], error))
        return false;
    for (char **source = arguments + 3; source[0] && source[1]; source += 2) {
        g_autoptr(GBytes) text = file_read_text(source[1], NULL, error);
        if (!text || !tally_add_text(tally, g_bytes_get_data(text, NULL),
                                     g_ascii_strtod(source[0], NULL), NULL, error))
            return false;
    }
    g_autoptr(WordCounts) counts = tally_finish(tally, (guint)classes);
    printf("%s: %u words, %u pairs, %u triples\n", arguments[0], counts->word_count,
           word_counts_pairs(counts), counts->triple_count);
    return save_counts(counts, arguments[0], error);
}

static bool make_tables(const Alphabet *alphabet, guint32 max_grams, char **arguments,
                        GError **error)
{
    g_autoptr(WordCounts) counts = load_counts(arguments[0], alphabet, error);
    if (!counts)
        return false;
    g_autoptr(GBytes) block = tables_build(counts, max_grams);
    return write_bytes(arguments[1], block, error);
}

int main(int argc, char **argv)
{
    bool counting = argc >= 6 && g_str_equal(argv[1], "count");
    if (!counting && !(argc == 5 && g_str_equal(argv[1], "tables"))) {
        g_printerr("%s", usage);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    const ShippedLanguage *language = language_find(argv[2], &error);
    guint32 max_grams = language == shipped_languages ? GRAMS_LARGE_SIZE : GRAMS_SMALL_SIZE;
    Alphabet alphabet;
    if (language && alphabet_from_letters(language->letters, &alphabet, &error) &&
        (counting ? make_counts(&alphabet, argv + 3, &error)
                  : make_tables(&alphabet, max_grams, argv + 3, &error)))
        return 0;
    g_printerr("language-tool: %s\n", error->message);
    return 1;
}
