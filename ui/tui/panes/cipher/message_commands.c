#include "tui/panes/cipher/commands.h"

#include "base/argument.h"
#include "base/file.h"
#include "base/shipped.h"

/* The chains take the low streams of the seed. */
#define ENCIPHER_STREAM 1000

bool cipher_message(void *data, const char *argument, GError **error)
{
    return workbench_load(data, "your message", argument, NULL, error);
}

static Spacing take_spacing(const char **argument)
{
    static const char *const options[] = {"--spaces", "--no-spaces", "--all-symbols"};
    for (Spacing spacing = SPACING_KEPT; spacing <= SPACING_SCRAMBLED; spacing++)
        if (g_str_has_prefix(*argument, options[spacing])) {
            *argument += strlen(options[spacing]);
            *argument += strspn(*argument, " ");
            return spacing;
        }
    return SPACING_KEPT;
}

/* The path of the file or else the example of that name, or NULL. */
static char *find_source(const char *name)
{
    g_autofree char *path = typed_path(name);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path)
                                                 : shipped_example_path(name, NULL);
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
    if (!self->knows_truth)
        return g_strdup(self->text);
    CipherKey truth = cipher_key_of(&self->truth, workbench_ciphertext(self));
    return cipher_key_read(&truth, self->message, workbench_alphabet(self), NULL);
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
    Spacing spacing = take_spacing(&argument);
    g_autofree char *plaintext = find_plaintext(self, argument, error);
    if (!plaintext)
        return false;
    Alphabet alphabet = *workbench_alphabet(self);
    const ShippedLanguage *shipped = self->language_chosen ? NULL : language_by_letters(plaintext);
    if (shipped && !alphabet_from_letters(shipped->letters, &alphabet, error))
        return false;
    Random random = random_seeded(self->chain.seed + g_str_hash(plaintext), ENCIPHER_STREAM);
    Substitution substitution = substitution_random(&alphabet, spacing, &random);
    g_autofree char *text = substitution_apply(&substitution, plaintext, 0, NULL, error);
    return text && workbench_load(self, "your message", text, &substitution, error);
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
    if (!argument_count("layout", argument, 1, layouts->len, &number, error) ||
        !message_fits(layouts->pdata[number - 1], workbench_alphabet(self), error))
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
    g_clear_pointer(&self->path_after_corpus, g_free);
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
    CipherKey key = workbench_simple_key(self);
    g_autofree char *reading =
        cipher_key_read(&key, self->message, workbench_alphabet(self), workbench_word_starts(self));
    g_autofree char *text = g_strconcat(reading, "\n", NULL);
    if (!file_write(path, text, strlen(text), error))
        return false;
    app_say(self->app, "Saved the plaintext as %s.", path);
    return true;
}
