#include "tui/shell/versions.h"

#include "base/file.h"
#include "base/shipped.h"
#include "format/write/export.h"
#include "tui/shell/state.h"

/* The safety copy */

typedef struct {
    Recovery *recovery;
    guint serial;
    GArray *unsaved;
} Copy;

static Copy *copy_new(Document *document)
{
    DocumentInternals *internals = document->internals;
    Copy *copy = g_new(Copy, 1);
    *copy = (Copy){recovery_ref(internals->recovery), ++internals->copies, unsaved_list_new()};
    for (guint i = 0; i < internals->versions->len; i++)
        if (version_is_unsaved(document, i)) {
            const Version *version = version_at(document, i);
            Unsaved unsaved = {draft_copy(version->draft), g_strdup(version->opening->name),
                               g_strdup(version->opening->path)};
            g_array_append_val(copy->unsaved, unsaved);
        }
    return copy;
}

static void copy_free(gpointer data)
{
    Copy *copy = data;
    recovery_unref(copy->recovery);
    g_array_unref(copy->unsaved);
    g_free(copy);
}

static bool copy_write(void *data, G_GNUC_UNUSED Progress *progress, GError **error)
{
    Copy *copy = data;
    return recovery_write(copy->recovery, copy->serial, copy->unsaved, error);
}

static void copy_written(void *owner, G_GNUC_UNUSED void *data, const GError *error)
{
    App *app = owner;
    if (error && !app->message->len)
        app_say(app, "No safety copy can be kept in %s, so save your work.",
                g_get_user_state_dir());
}

void document_protect_soon(Document *document)
{
    static const JobType type = {LANE_SAFETY, copy_write, copy_written, copy_free};
    DocumentInternals *internals = document->internals;
    if (internals->copies || document_unsaved_name(document, NULL))
        job_start(internals->app, &internals->copy_job, &type, internals->app, copy_new(document));
}

bool document_protect(Document *document, GError **error)
{
    Copy *copy = copy_new(document);
    bool written = copy_write(copy, NULL, error);
    copy_free(copy);
    return written;
}

/* Its own file */

/* Only a .chain file holds all of a chain, so only such a file is saved to without asking. */
static char *own_path(const char *path)
{
    bool own = g_str_has_suffix(path, ".chain") && !g_str_has_prefix(path, SHIPPED_PREFIX);
    return own ? g_canonicalize_filename(path, NULL) : NULL;
}

void document_take_file(Document *document, Draft *draft, const char *path)
{
    g_autofree char *name = g_path_get_basename(file_display_name(path));
    g_autofree char *own = own_path(path);
    document_begin_opening(document, draft, name, own, true);
}

const char *document_path(const Document *document)
{
    return present_version(document)->opening->path;
}

bool document_file_is_untouched(const Document *document)
{
    const Opening *opening = present_version(document)->opening;
    GStatBuf now;
    return opening->path && g_stat(opening->path, &now) == 0 &&
           now.st_ino == opening->file.st_ino && now.st_size == opening->file.st_size &&
           now.st_mtime == opening->file.st_mtime;
}

bool document_save(Document *document, const char *path, GError **error)
{
    ExportFormat format = export_format_of_path(path);
    if (!export_file(document->draft, format, NUMBERS_TYPED, path, error))
        return false;
    Opening *opening = present_version(document)->opening;
    if (format == EXPORT_CHAIN) {
        char *full_path = g_canonicalize_filename(path, NULL);
        g_free(opening->path);
        g_free(opening->name);
        opening->path = full_path;
        g_stat(full_path, &opening->file);
        document->name = opening->name = g_path_get_basename(full_path);
    }
    if (format == EXPORT_CHAIN || format == EXPORT_CSV || format == EXPORT_TSV)
        opening->saved_revision = document->revision;
    document_protect_soon(document);
    return true;
}

bool document_recover(Document *document, const char *copy, GError **error)
{
    g_autoptr(GArray) list = recovery_read(copy, error);
    for (guint i = 0; list && i < list->len; i++) {
        Unsaved *unsaved = &g_array_index(list, Unsaved, i);
        document_begin_opening(document, g_steal_pointer(&unsaved->draft), unsaved->name,
                               unsaved->path, false);
    }
    if (!list || !document_protect(document, error))
        return false;
    recovery_remove(copy);
    return true;
}
