#include "base/file.h"

#include "base/memory.h"
#include "base/shipped.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_BLOCK ((size_t)1 << 16)

const char *file_display_name(const char *path)
{
    if (g_str_has_prefix(path, SHIPPED_PREFIX) && strchr(path, '/'))
        return strrchr(path, '/') + 1;
    return g_str_equal(path, "-") ? "standard input" : path;
}

static void *cannot_read(const char *path, int cause, GError **error)
{
    const char *name = file_display_name(path);
    if (cause == EFBIG)
        return fail_null(error, ERROR_LIMIT, "%s: larger than the limit of %zu MiB. Use a part.",
                         name, FILE_MAX_BYTES >> 20);
    if (cause == EISDIR)
        return fail_null(error, ERROR_INPUT, "%s is a folder. Name a file in it.", name);
    return fail_null(error, ERROR_INPUT, "Cannot read %s: %s.%s", name, g_strerror(cause),
                     cause == ENOENT ? " Check the name and the folder." : "");
}

/* Not g_file_get_contents(): that has no limit, and would read /dev/zero until memory ran out. */
static GBytes *read_all(int descriptor, const char *path, GError **error)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return cannot_read(path, errno, error);
    if (S_ISCHR(status.st_mode) && descriptor != STDIN_FILENO && !g_str_equal(path, "/dev/null") &&
        !isatty(descriptor))
        return fail_null(error, ERROR_INPUT, "%s is a device. Name a file.", path);
    if ((size_t)status.st_size > FILE_MAX_BYTES)
        return cannot_read(path, EFBIG, error);

    g_autofree char *data = NULL;
    size_t size = 0;
    size_t room = 0;
    for (;;) {
        if (size == room) {
            room = MAX((size_t)status.st_size + 1, MIN(2 * room + READ_BLOCK, FILE_MAX_BYTES + 1));
            char *larger = size > FILE_MAX_BYTES ? NULL : g_try_realloc(data, room + 1);
            if (!larger)
                return cannot_read(path, size > FILE_MAX_BYTES ? EFBIG : ENOMEM, error);
            data = memory_will_fill(larger, room);
        }
        ssize_t count = read(descriptor, data + size, room - size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return cannot_read(path, errno, error);
        size += (size_t)MAX(count, 0);
    }
    data[size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&data), size);
}

GBytes *file_read(const char *path, GError **error)
{
    if (g_str_equal(path, "-"))
        return read_all(STDIN_FILENO, path, error);
    if (g_str_has_prefix(path, SHIPPED_PREFIX)) {
        GBytes *bytes = shipped_read(path);
        return bytes ? bytes : cannot_read(path, ENOENT, error);
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return cannot_read(path, errno, error);
    GBytes *bytes = read_all(descriptor, path, error);
    close(descriptor);
    return bytes;
}

static size_t line_number(const char *text, const char *place)
{
    size_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

/* The length of an opening that is ASCII without NULs. GLib checks a byte at a time, which is a
 * tenth of the time that a large table takes to read. */
static size_t ascii_prefix(const char *text, size_t size)
{
    const guint64 each = 0x0101010101010101;
    size_t length = 0;
    for (guint64 word[4]; size - length >= sizeof word; length += sizeof word) {
        memcpy(word, text + length, sizeof word);
        guint64 flaws = 0;
        for (size_t i = 0; i < G_N_ELEMENTS(word); i++)
            flaws |= word[i] | (word[i] - each);
        if (flaws & each * 0x80)
            break;
    }
    return length;
}

GBytes *file_decode(GBytes *bytes, const char *path, const char *encoding, GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    g_autoptr(GBytes) converted = NULL;
    if (encoding) {
        char *utf8 = g_convert(text, (gssize)size, "UTF-8", encoding, NULL, &size, error);
        if (!utf8) {
            g_prefix_error(error, "%s: check --encoding %s: ", file_display_name(path), encoding);
            return NULL;
        }
        bytes = converted = g_bytes_new_take(utf8, size);
        text = utf8;
    }
    if (size >= 4 && memcmp(text, "PK\3\4", 4) == 0)
        return fail_null(error, ERROR_INPUT,
                         "%s is a zip archive, as .xlsx, .ods and .docx files are. Save it as CSV "
                         "or as plain text.",
                         file_display_name(path));
    const char *end;
    size_t ascii = ascii_prefix(text, size);
    if (!g_utf8_validate_len(text + ascii, size - ascii, &end))
        return fail_null(error, ERROR_INPUT,
                         "%s:%zu: this is not UTF-8 text. Save it as UTF-8, or name its encoding, "
                         "as in --encoding windows-1252 or --encoding utf-16.",
                         file_display_name(path), line_number(text, end));
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return g_bytes_new_from_bytes(bytes, mark, size - mark);
}

GBytes *file_read_text(const char *path, const char *encoding, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    return bytes ? file_decode(bytes, path, encoding, error) : NULL;
}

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
