#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* N for a path such as /dev/fd/N or /proc/self/fd/N, else -1. */
static int descriptor_named(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    guint64 number;
    bool named = real &&
                 (g_str_equal(real, "/dev/fd") || g_pattern_match_simple("/proc/*/fd", real)) &&
                 g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &number, NULL);
    return named ? (int)number : -1;
}

/* Where the links lead, also when the last one's target does not exist yet. A descriptor's name
 * ends the way. */
static char *follow_links(const char *path)
{
    char *place = g_strdup(path);
    char *target;
    for (int depth = 0;
         depth < 40 && descriptor_named(place) < 0 && (target = g_file_read_link(place, NULL));
         depth++) {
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
static int replace(const char *place, const struct stat *old, const FilePiece *pieces, size_t count)
{
    if (old && S_ISDIR(old->st_mode))
        return EISDIR;
    if (old && access(place, W_OK) != 0)
        return errno;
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

/* A new descriptor that goes on from what the file has, or -1 with errno set. */
static int open_stream(const char *path, int descriptor)
{
    return descriptor >= 0 && file_is_open_as(path, descriptor)
               ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
               : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

bool file_write_pieces(const char *path, const FilePiece *pieces, size_t count, GError **error)
{
    g_autofree char *place = follow_links(path);
    int descriptor = descriptor_named(place);
    for (int standard = STDOUT_FILENO; descriptor < 0 && standard <= STDERR_FILENO; standard++)
        if (file_is_open_as(path, standard))
            descriptor = standard;
    struct stat old;
    bool exists = stat(path, &old) == 0, loops = !exists && errno == ELOOP;
    bool stream = descriptor >= 0 || (exists && !S_ISREG(old.st_mode) && !S_ISDIR(old.st_mode));
    int cause = loops    ? ELOOP
                : stream ? write_and_close(open_stream(path, descriptor), pieces, count, false)
                         : replace(place, exists ? &old : NULL, pieces, count);
    return !cause ||
           fail(error, ERROR_INPUT, "Cannot write %s: %s. %s; %s.", path, g_strerror(cause),
                stream ? "The output is not complete" : "Nothing was changed",
                cause == ENOSPC ? "free some space" : "choose another place");
}

bool file_write(const char *path, const void *data, size_t size, GError **error)
{
    return file_write_pieces(path, &(FilePiece){data, size}, 1, error);
}
