#include "cipher/language.h"

#include "cipher/model/tables.h"
#include "cipher/model/tally.h"

#include <sys/mman.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

struct Language {
    char *code, *name;
    GBytes *block;
    bool mapped;
    Tables tables;
};

const ShippedLanguage shipped_languages[SHIPPED_LANGUAGE_COUNT] = {
    {"en", "English", "abcdefghijklmnopqrstuvwxyz"},
    {"da", "Danish", "abcdefghijklmnopqrstuvwxyzæøå"},
    {"de", "German", "abcdefghijklmnopqrstuvwxyzäöüß"},
    {"ru", "Russian", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"},
    {"es", "Spanish", "abcdefghijklmnñopqrstuvwxyz"},
    {"fr", "French", "abcdefghijklmnopqrstuvwxyz"},
};

/* From the program's folder: in the build tree, installed, and from the build tree's tests. */
static const char *const table_folders[] = {"languages", "../lib/markovlab", "../../languages"};

const ShippedLanguage *language_find(const char *code, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; i < SHIPPED_LANGUAGE_COUNT; i++) {
        const ShippedLanguage *language = &shipped_languages[i];
        if (!g_ascii_strcasecmp(code, language->code) || !g_ascii_strcasecmp(code, language->name))
            return language;
        g_string_append_printf(known, "%s%s (%s)", i ? ", " : "", language->code, language->name);
    }
    return fail_null(error, ERROR_USAGE,
                     "No language is called \"%s\"; choose %s, or give a text in it as the corpus.",
                     code, known->str);
}

static char *program_folder(void)
{
#ifdef __APPLE__
    char called[PATH_MAX];
    uint32_t size = sizeof called;
    g_autofree char *path = _NSGetExecutablePath(called, &size) ? NULL : realpath(called, NULL);
#else
    g_autofree char *path = g_file_read_link("/proc/self/exe", NULL);
#endif
    return g_path_get_dirname(path ? path : ".");
}

/* Takes the block. NULL if it does not hold tables. */
static Language *language_new(const char *code, const char *name, GBytes *block, bool mapped)
{
    g_autoptr(Language) language = g_atomic_rc_box_new0(Language);
    language->code = g_strdup(code);
    language->name = g_strdup(name);
    language->block = block;
    language->mapped = mapped;
    return tables_view(block, &language->tables) ? g_steal_pointer(&language) : NULL;
}

Language *language_open(const char *code, GError **error)
{
    const ShippedLanguage *shipped = language_find(code, error);
    if (!shipped)
        return NULL;
    g_autofree char *folder = program_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(table_folders); i++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s/%s.tables", folder, table_folders[i], shipped->code);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
        if (!file)
            return NULL;
        Language *language =
            language_new(shipped->code, shipped->name, g_mapped_file_get_bytes(file), true);
        return language ? language
                        : fail_null(error, ERROR_INPUT,
                                    "%s is damaged or of another version; install markovlab again.",
                                    path);
    }
    return fail_null(error, ERROR_INPUT,
                     "The tables for %s are not in %s/%s; run make, or install markovlab again.",
                     shipped->name, folder, table_folders[1]);
}

Language *language_learn(const char *name, const char *text, Progress *progress, GError **error)
{
    if (strlen(text) > CORPUS_MAX_BYTES)
        return fail_null(error, ERROR_LIMIT, "%s: A corpus is limited to %zu MiB; give part of it.",
                         name, CORPUS_MAX_BYTES >> 20);
    Alphabet alphabet;
    if (!alphabet_from_text(text, &alphabet, error)) {
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }
    g_autoptr(WordTally) tally = tally_new(&alphabet);
    if (!tally_add_text(tally, text, 1, progress, error))
        return NULL;
    g_autoptr(WordCounts) counts = tally_finish(tally, 1);
    if (counts->word_count == 0)
        return fail_null(error, ERROR_INPUT,
                         "%s has no words of up to %d letters; a corpus needs spaces between them.",
                         name, WORD_MAX_LETTERS);
    progress_begin(progress, "Learning the language");
    if (!progress_update(progress, 0, error))
        return NULL;
    return language_new(name, name, tables_build(counts, GRAMS_SMALL_SIZE), false);
}

Language *language_ref(const Language *language)
{
    return g_atomic_rc_box_acquire((Language *)language);
}

static void language_clear(void *data)
{
    Language *language = data;
    g_free(language->code);
    g_free(language->name);
    g_bytes_unref(language->block);
}

void language_unref(Language *language)
{
    g_atomic_rc_box_release_full(language, language_clear);
}

const char *language_code(const Language *language)
{
    return language->code;
}

const char *language_name(const Language *language)
{
    return language->name;
}

const Alphabet *language_alphabet(const Language *language)
{
    return &language->tables.counts.alphabet;
}

const PairCounts *language_pairs(const Language *language, Spacing spacing)
{
    return &language->tables.letter_pairs[spacing];
}

void language_rest(const Language *language)
{
    if (language->mapped)
        madvise((void *)g_bytes_get_data(language->block, NULL), g_bytes_get_size(language->block),
                MADV_DONTNEED);
}

const Tables *language_tables(const Language *language)
{
    return &language->tables;
}
