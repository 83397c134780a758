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
