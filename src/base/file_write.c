#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Where the links lead, also when the last one's target does not exist yet. */
static char *follow_links(const char *path)
{
    char *place = g_strdup(path);
    char *target;
    for (int depth = 0; depth < 40 && (target = g_file_read_link(place, NULL)); depth++) {
        g_autofree char *folder = g_path_get_dirname(place);
        g_free(place);
        place =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
        g_free(target);
    }
    return place;
}

/* The result is 0 or an errno, as in the two functions below. */
static int write_all(int descriptor, const char *data, size_t size)
{
    while (size > 0) {
        ssize_t count = write(descriptor, data, size);
        if (count < 0 && errno != EINTR)
            return errno;
        data += MAX(count, 0);
        size -= (size_t)MAX(count, 0);
    }
    return 0;
}

static int write_and_close(int descriptor, const FilePiece *pieces, size_t count, bool flush)
{
    if (descriptor < 0)
        return errno;
    int cause = 0;
    for (size_t i = 0; i < count && !cause; i++)
        cause = write_all(descriptor, pieces[i].data, pieces[i].size);
    if (!cause && flush && fsync(descriptor) != 0)
        cause = errno;
    return close(descriptor) != 0 && !cause ? errno : cause;
}

/* Not g_file_set_contents(): that replaces a link, drops the mode, and names its temporary file in
 * errors. `old` is NULL for a new file. */
static int replace(const char *path, const struct stat *old, const FilePiece *pieces, size_t count)
{
    if (old && access(path, W_OK) != 0)
        return errno;
    g_autofree char *place = follow_links(path);
    g_autofree char *folder = g_path_get_dirname(place);
    g_autofree char *temporary = g_build_filename(folder, ".markovlab-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (descriptor < 0)
        return errno;
    if (old) {
        /* Only root may give a file away, and some file systems have no modes: neither is fatal. */
        G_GNUC_UNUSED int owned = fchown(descriptor, old->st_uid, old->st_gid);
        fchmod(descriptor, old->st_mode & 07777);
    }
    int cause = write_and_close(descriptor, pieces, count, old != NULL);
    if (!cause && rename(temporary, place) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

bool file_write_pieces(const char *path, const FilePiece *pieces, size_t count, GError **error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int cause = !exists && errno == ELOOP ? ELOOP
                : exists && !S_ISREG(old.st_mode)
                    ? write_and_close(open(path, O_WRONLY | O_CLOEXEC), pieces, count, false)
                    : replace(path, exists ? &old : NULL, pieces, count);
    return !cause ||
           fail(error, ERROR_INPUT, "Cannot write %s: %s. Nothing was changed; %s.", path,
                g_strerror(cause), cause == ENOSPC ? "free some space" : "choose another place");
}

bool file_write(const char *path, const void *data, size_t size, GError **error)
{
    return file_write_pieces(path, &(FilePiece){data, size}, 1, error);
}
