#include "tui/panes/cipher/commands.h"

#include "base/argument.h"
#include "base/file.h"
#include "base/shipped.h"
#include "cipher/kinds/plaintext.h"

bool cipher_message(void *data, const char *argument, GError **error)
{
    return workbench_load(data, "your message", argument, NULL, error);
}

/* The next word, which lives in `words`. */
static const char *take_word(const char **argument, GStringChunk *words)
{
    size_t length = strcspn(*argument, " =");
    const char *word = g_string_chunk_insert_len(words, *argument, (gssize)length);
    *argument += length + ((*argument)[length] == '=');
    *argument += strspn(*argument, " ");
    return word;
}

enum {
    OPTION_KIND = SPACING_SCRAMBLED + 1,
    OPTION_VARIANT,
    OPTION_KEY
};
static const char *const option_names[] = {
    "--spaces", "--no-spaces", "--all-symbols", "--kind", "--variant", "--key", NULL};

/* In the midst of a text, two hyphens before an unknown word are a dash. */
static bool is_option(const char *rest, bool follows_text)
{
    if (!g_str_has_prefix(rest, "--") || !g_ascii_isalpha(rest[2]))
        return false;
    g_autofree char *name = g_strndup(rest, strcspn(rest, " ="));
    return !follows_text || g_strv_contains(option_names, name) ||
           strchr(rest, ' ') == strrchr(rest, ' ');
}

/* Its value lives in `words`. */
static bool take_option(const char **argument, Enciphering *how, GStringChunk *words,
                        GError **error)
{
    guint option = 0;
    if (!argument_choice("An option of encipher", take_word(argument, words), option_names, &option,
                         error))
        return false;
    if (option < OPTION_KIND)
        how->spacing = option;
    else if (option == OPTION_VARIANT)
        how->variant = take_word(argument, words);
    else if (option == OPTION_KEY)
        how->key = take_word(argument, words);
    else
        how->kind = key_kind_find(take_word(argument, words), error);
    return how->kind != NULL;
}

/* Reads the options wherever they stand, and returns the rest. All of it lives in `words`. */
static const char *take_options(const char *argument, Enciphering *how, GStringChunk *words,
                                GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (*argument) {
        if (!is_option(argument, text->len > 0)) {
            size_t length = strcspn(argument, " ");
            length += strspn(argument + length, " ");
            g_string_append_len(text, argument, (gssize)length);
            argument += length;
        } else if (!take_option(&argument, how, words, error)) {
            return NULL;
        }
    }
    return g_string_chunk_insert(words, g_strchomp(text->str));
}

/* The caller frees it. */
static char *read_with(const Workbench *self, const GeneralKey *key, const bool *word_starts)
{
    if (!is_simple_substitution(key))
        return general_key_plaintext(key, workbench_ciphertext(self), word_starts);
    CipherKey simple = cipher_key_of(key, workbench_ciphertext(self));
    return cipher_key_read(&simple, self->message, workbench_alphabet(self), word_starts);
}

/* One word that starts as a path does, or ends in an extension. */
static bool looks_like_a_file(const char *words)
{
    return g_regex_match_simple("^(~|\\.{0,2})/\\S+$|^\\S*[^\\s.]\\.[a-z][a-z0-9]{1,5}$", words, 0,
                                0);
}

/* The path of the file or else the example of that name, or of a file that is missing; or NULL. */
static char *find_source(const char *name)
{
    g_autofree char *path = typed_path(name);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&path);
    char *example = shipped_example_path(name, NULL);
    return example || !looks_like_a_file(name) ? example : g_steal_pointer(&path);
}

/* The contents of such a source, else the words themselves. */
static char *find_text(const Workbench *self, const char *words, GError **error)
{
    g_autofree char *path = find_source(words);
    if (!path)
        return g_strdup(words);
    g_autoptr(GBytes) bytes = file_read_text(path, app_settings(self->app)->encoding, error);
    if (bytes && g_bytes_get_size(bytes) > MESSAGE_MAX_BYTES)
        return fail_null(error, ERROR_LIMIT, "%s is longer than the limit of %zu MiB.", words,
                         MESSAGE_MAX_BYTES >> 20);
    return bytes ? g_strdup(g_bytes_get_data(bytes, NULL)) : NULL;
}

/* With no words, the message on show. */
static char *find_plaintext(const Workbench *self, const char *words, GError **error)
{
    if (*words)
        return find_text(self, words, error);
    return self->knows_truth ? read_with(self, &self->truth, NULL) : g_strdup(self->text);
}

bool cipher_count(void *data, const char *argument, GError **error)
{
    Workbench *self = data;
    Alphabet alphabet;
    g_autofree char *text = find_text(self, argument, error);
    if (!text || !alphabet_from_text(text, &alphabet, error))
        return false;
    g_autofree PairCounts *counts = pair_counts_of_text(text, &alphabet, SPACING_SCRAMBLED);
    g_autofree PairMatrix *matrix = pair_matrix_new(counts, 0);
    self->playing = false;
    return heat_map_open(self->app, matrix, argument, NULL, error);
}

bool cipher_encipher(void *data, const char *argument, GError **error)
{
    Workbench *self = data;
    g_autoptr(GStringChunk) words = g_string_chunk_new(64);
    Enciphering how = {.kind = &substitution_kind};
    const char *source = take_options(argument, &how, words, error);
    g_autofree char *plaintext = source ? find_plaintext(self, source, error) : NULL;
    if (!plaintext)
        return false;
    const ShippedLanguage *shipped = self->language_chosen ? NULL : language_by_letters(plaintext);
    g_autoptr(Language) language =
        shipped ? language_open(shipped->code, error) : language_ref(self->language);
    if (!language)
        return false;
    how.language = language;
    how.seed = self->chain.seed + g_str_hash(plaintext);
    return workbench_encipher(self, &how, plaintext, error);
}

bool cipher_layout(void *data, const char *argument, GError **error)
{
    Workbench *self = data;
    g_autoptr(GPtrArray) layouts = message_layouts(self->text, error);
    if (!layouts)
        return false;
    guint64 number = 1;
    for (guint i = 0; i + 1 < layouts->len; i++) {
        const Message *layout = layouts->pdata[i], *present = self->message;
        if (layout->kind == present->kind && layout->spacing == present->spacing &&
            layout->length == present->length)
            number = i + 2;
    }
    if (!argument_count("layout", argument, 1, layouts->len, &number, error))
        return false;
    workbench_stop_search(self);
    self->playing = false;
    self->layout_chosen = true;
    workbench_adopt(self, layouts->pdata[number - 1], self->language);
    app_say(self->app, "Layout %u of %u: %s.", (guint)number, layouts->len,
            message_layout_name(self->message));
    return true;
}

bool cipher_language(void *data, const char *argument, GError **error)
{
    Workbench *self = data;
    if (g_str_equal(argument, "auto")) {
        self->language_chosen = false;
        app_say(self->app, "The search will work out the language.");
        return true;
    }
    g_autoptr(Language) language = language_open(argument, error);
    if (!language || !workbench_set_language(self, language, error))
        return false;
    job_drop(&self->corpus_job);
    self->playing = false;
    return true;
}

bool cipher_corpus(void *data, const char *argument, GError **error G_GNUC_UNUSED)
{
    g_autofree char *path = typed_source(argument);
    workbench_count_corpus(data, path);
    return true;
}

bool cipher_save(void *data, const char *argument, GError **error)
{
    const Workbench *self = data;
    g_autofree char *path = typed_path(argument);
    GeneralKey key = workbench_key(self);
    g_autofree char *reading = read_with(self, &key, workbench_word_starts(self));
    g_autofree char *text = g_strconcat(reading, "\n", NULL);
    if (!file_write(path, text, strlen(text), error))
        return false;
    app_say(self->app, "Saved the plaintext as %s.", path);
    return true;
}
