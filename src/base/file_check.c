/* Whether an output would replace an input. Files are compared by what they are, not by name. */
#include "base/file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Looks where the reader of a folder does: not at hidden files, nor through links to folders. */
static bool folder_holds(const char *top, const struct stat *file)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(top));
    for (guint i = 0; i < folders->len; i++) {
        g_autoptr(GDir) folder = g_dir_open(folders->pdata[i], 0, NULL);
        for (const char *name; folder && (name = g_dir_read_name(folder));) {
            g_autofree char *member = g_build_filename(folders->pdata[i], name, NULL);
            struct stat status;
            if (*name == '.' || stat(member, &status) != 0)
                continue;
            if (is_same(&status, file))
                return true;
            if (S_ISDIR(status.st_mode) && !g_file_test(member, G_FILE_TEST_IS_SYMLINK))
                g_ptr_array_add(folders, g_steal_pointer(&member));
        }
    }
    return false;
}

/* What train writes, and the reader of a folder passes over. */
static bool is_trained(const char *path)
{
    char head[32] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    G_GNUC_UNUSED size_t length = fread(head, 1, sizeof head - 1, file);
    fclose(file);
    return g_str_has_prefix(head, "markovlab model ") ||
           g_str_has_prefix(g_strchug(head), "\\data\\");
}

bool file_check_output(const char *output, const char *const *inputs, GError **error)
{
    struct stat target;
    if (!output || g_str_equal(output, "-") || stat(output, &target) != 0 ||
        !S_ISREG(target.st_mode) || target.st_size == 0)
        return true;
    for (; *inputs; inputs++) {
        struct stat source;
        if ((g_str_equal(*inputs, "-") ? fstat(STDIN_FILENO, &source) : stat(*inputs, &source)) !=
            0)
            continue;
        if (g_str_equal(*inputs, output))
            return fail(error, ERROR_USAGE,
                        "%s is also an input, and would be lost. Write to another file.", output);
        if (is_same(&source, &target))
            return fail(error, ERROR_USAGE,
                        "%s is also an input, as %s, and would be lost. Write to another file.",
                        output, file_display_name(*inputs));
        if (S_ISDIR(source.st_mode) && !is_trained(output) && folder_holds(*inputs, &target))
            return fail(error, ERROR_USAGE,
                        "%s is also an input, in the folder %s, and would be lost. Write to a file "
                        "outside that folder.",
                        output, *inputs);
    }
    return true;
}

bool file_is_open_as(const char *path, int descriptor)
{
    struct stat named, opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 && is_same(&named, &opened);
}
