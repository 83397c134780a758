#include "format/text/text_source.h"

#include "base/file.h"
#include "format/text/arpa.h"
#include "format/text/language_model.h"
#include "format/text/model_file.h"
#include "format/text/subtitles.h"
#include "format/text/text_table.h"
#include "text/tokens.h"

#include <glib/gstdio.h>

typedef struct {
    TextModel *model;
    const char *encoding, *column;
    Progress *progress;
    double weight;
    bool column_found;
} Gatherer;

/* A saved model may be larger than any text that is read. It is not mapped, since the run would
 * then depend on the file's staying as it is. */
static GBytes *read_source(const char *path, GError **error)
{
    GStatBuf status;
    bool large = g_stat(path, &status) == 0 && (size_t)status.st_size > FILE_MAX_BYTES;
    FILE *file = large ? fopen(path, "rbe") : NULL;
    char head[32], *data;
    size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    if (file)
        fclose(file);
    if (size == 0 || !model_file_is_model(head, size))
        return file_read(path, error);
    return g_file_get_contents(path, &data, &size, error) ? g_bytes_new_take(data, size) : NULL;
}

static bool is_model(GBytes *bytes)
{
    return model_file_is_model(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static Span span_of_bytes(GBytes *bytes)
{
    return span_of(g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "");
}

static bool is_arpa(GBytes *bytes)
{
    const char *text = span_of_bytes(bytes).begin;
    return g_str_has_prefix(text + strspn(text, " \t\r\n"), "\\data\\");
}

/* In either case, and before any .gz. */
static bool has_extension(const char *path, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (g_str_has_suffix(lower, ".gz"))
        *strrchr(lower, '.') = '\0';
    return g_str_has_suffix(lower, extension);
}

/* Sets *cells to the table's column, or leaves it NULL for a text that is no table. */
static bool read_table(Gatherer *gatherer, Span text, const char *path, GString **cells,
                       GError **error)
{
    bool named_as_table = has_extension(path, ".csv") || has_extension(path, ".tsv");
    if (!gatherer->column)
        return text_table_refuse(text, named_as_table, error);
    g_autoptr(GError) problem = NULL;
    *cells = text_table_column(text, gatherer->column, &problem);
    gatherer->column_found |= *cells != NULL;
    if (*cells || (!named_as_table && text_table_refuse(text, false, NULL)))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

/* What the file has to learn from or to score, followed by a NUL. */
static GBytes *extract_text(Gatherer *gatherer, GBytes *bytes, const char *path, GError **error)
{
    g_autoptr(GBytes) text = file_decode(bytes, path, gatherer->encoding, error);
    if (!text)
        return NULL;
    Span all = span_of_bytes(text);
    GString *part = subtitles_dialogue(all);
    if (!part && !read_table(gatherer, all, path, &part, error)) {
        g_prefix_error(error, "%s: ", file_display_name(path));
        return NULL;
    }
    return part ? g_string_free_to_bytes(part) : g_steal_pointer(&text);
}

char *text_source_read(const char *path, const char *encoding, const char *column, GError **error)
{
    Gatherer gatherer = {.encoding = encoding, .column = column};
    g_autoptr(GBytes) bytes = file_read(path, error);
    g_autoptr(GBytes) text = bytes ? extract_text(&gatherer, bytes, path, error) : NULL;
    if (!text)
        return NULL;
    char *plain = g_try_malloc(g_bytes_get_size(text) + 1);
    if (!plain)
        return fail_null(error, ERROR_LIMIT, "There is not enough memory for %s. Use a part of it.",
                         file_display_name(path));
    plain[text_copy_plain(plain, span_of_bytes(text))] = '\0';
    return plain;
}

static bool add_bytes(Gatherer *gatherer, GBytes *bytes, const char *path, GError **error)
{
    const char *name = file_display_name(path);
    if (is_model(bytes)) {
        g_autoptr(TextModel) saved = model_file_read(bytes, name, error);
        return saved && text_model_add_model(gatherer->model, saved, gatherer->weight, error);
    }
    if (is_arpa(bytes))
        return fail(error, ERROR_INPUT,
                    "%s is an ARPA file, which is only written. Give the text or a saved model.",
                    name);
    g_autoptr(GBytes) text = extract_text(gatherer, bytes, path, error);
    return text &&
           text_model_add(gatherer->model, name, span_of_bytes(text), gatherer->weight, error);
}

/* Pictures, sound and saved models lie beside the texts in many a folder. */
static bool add_member(Gatherer *gatherer, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = read_source(path, error);
    if (!bytes)
        return false;
    size_t size;
    const char *data = g_bytes_get_data(bytes, &size);
    bool saved = is_model(bytes) || is_arpa(bytes) || has_extension(path, ".arpa");
    bool named_as_text = has_extension(path, ".txt") || has_extension(path, ".srt");
    if (!saved && (named_as_text || size == 0 || !memchr(data, '\0', size)))
        return add_bytes(gatherer, bytes, path, error);
    progress_notice(gatherer->progress, "%s is %s, and was left out.", path,
                    saved ? "a saved model" : "not text");
    return true;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Every file below the folder that is not hidden, in an order that is the same everywhere. */
static GPtrArray *list_folder(const char *top, Progress *progress, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, error);
        if (!folder || !progress_update(progress, 0, error))
            return NULL;
        for (const char *name; (name = g_dir_read_name(folder));) {
            g_autofree char *path = g_build_filename(folders->pdata[i], name, NULL);
            if (name[0] == '.')
                continue;
            if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
                g_ptr_array_add(files, g_steal_pointer(&path));
            else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                     !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&path));
        }
    }
    g_ptr_array_sort(files, compare_paths);
    return g_steal_pointer(&files);
}

static bool add_folder(Gatherer *gatherer, const char *path, GError **error)
{
    g_autoptr(GPtrArray) files = list_folder(path, gatherer->progress, error);
    guint before = gatherer->model->parts->len;
    for (guint i = 0; files && i < files->len; i++)
        if (!progress_update(gatherer->progress, (double)i / files->len, error) ||
            !add_member(gatherer, files->pdata[i], error))
            return false;
    return files && (gatherer->model->parts->len > before ||
                     fail(error, ERROR_INPUT, "The folder %s holds no text. Name another.", path));
}

/* Takes `opened`, which is NULL after an error. */
static TextModel *reuse(TextModel *opened, TextSettings *settings, Progress *progress,
                        GError **error)
{
    g_autoptr(TextModel) model = opened;
    if (!model)
        return NULL;
    text_settings_inherit(settings, &model->settings);
    return text_model_adapt(model, settings, progress, error);
}

TextModel *text_source_open(const TextSource *source, TextSettings *settings, Progress *progress,
                            GError **error)
{
    if (source->language)
        return reuse(language_model_open(source->language, error), settings, progress, error);
    g_autoptr(TextModel) model = text_model_new(settings);
    Gatherer gatherer = {model, source->encoding, source->column, progress, 1, false};
    progress_begin(progress, "Opening");
    for (size_t i = 0; i < source->path_count; i++) {
        const char *path = source->paths[i];
        gatherer.weight = source->weights ? source->weights[i] : 1;
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            if (!add_folder(&gatherer, path, error))
                return NULL;
            continue;
        }
        g_autoptr(GBytes) bytes = read_source(path, error);
        if (bytes && is_model(bytes) && source->path_count == 1 && !source->weights)
            return reuse(model_file_read(bytes, file_display_name(path), error), settings, progress,
                         error);
        if (!bytes || !add_bytes(&gatherer, bytes, path, error))
            return NULL;
    }
    if (source->column && !source->column_optional && !gatherer.column_found)
        return fail_null(error, ERROR_INPUT,
                         "No text is a table with a column called \"%s\". Leave the column out to "
                         "read all of each text.",
                         source->column);
    return text_model_train(model, progress, error) ? g_steal_pointer(&model) : NULL;
}

bool text_source_save(TextModel *model, const TextSettings *settings, const char *path, bool arpa,
                      Progress *progress, GError **error)
{
    if (!arpa && !g_str_has_suffix(path, ".arpa")) {
        g_autoptr(TextModel) exact = settings->order < model->settings.order && model->length > 0
                                         ? text_model_retrain(model, settings, progress, error)
                                         : text_model_ref(model);
        return exact && model_file_write(exact, settings, path, error);
    }
    TextSettings smoothed = *settings;
    if (!smoothed.chosen[SETTING_SMOOTHING])
        smoothed.smoothing = SMOOTHING_KNESER_NEY;
    g_autoptr(Estimator) estimator = estimator_new(model, &smoothed, error);
    g_autoptr(GString) text = estimator ? arpa_write(estimator, progress, error) : NULL;
    return text && file_write(path, text->str, text->len, error);
}
