#include "base/file.h"

#include "base/memory.h"
#include "base/shipped.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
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

typedef struct {
    char *data;
    size_t size, room;
} Buffer;

static void buffer_clear(Buffer *buffer)
{
    g_free(buffer->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)

/* Makes room for at least one more byte, and for `expected` in all. Gives errno's code, or 0. */
static int buffer_reserve(Buffer *buffer, size_t expected)
{
    if (buffer->size > FILE_MAX_BYTES)
        return EFBIG;
    if (buffer->size < buffer->room)
        return 0;
    size_t room = MAX(expected + 1, MIN(2 * buffer->room + READ_BLOCK, FILE_MAX_BYTES + 1));
    char *larger = g_try_realloc(buffer->data, room + 1);
    if (!larger)
        return ENOMEM;
    *buffer = (Buffer){memory_will_fill(larger, room), buffer->size, room};
    return 0;
}

static GBytes *buffer_take(Buffer *buffer)
{
    buffer->data[buffer->size] = '\0';
    return g_bytes_new_take(g_steal_pointer(&buffer->data), buffer->size);
}

static bool is_gzip(const char *data, size_t size)
{
    return size >= 3 && memcmp(data, "\x1f\x8b\x08", 3) == 0;
}

/* A gzip file may be several joined together, and zeros may pad it. */
static GBytes *inflate_all(const char *packed, size_t left, const char *path, GError **error)
{
    g_autoptr(GConverter) gzip =
        G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    g_auto(Buffer) buffer = {0};
    for (GConverterResult result = G_CONVERTER_CONVERTED;;) {
        int cause = buffer_reserve(&buffer, 0);
        if (cause)
            return cannot_read(path, cause, error);
        if (result == G_CONVERTER_FINISHED) {
            for (; left > 0 && !*packed; left--)
                packed++;
            if (left == 0)
                return buffer_take(&buffer);
            g_converter_reset(gzip);
        }
        size_t taken, given;
        result = g_converter_convert(gzip, packed, left, buffer.data + buffer.size,
                                     buffer.room - buffer.size, G_CONVERTER_INPUT_AT_END, &taken,
                                     &given, NULL);
        if (result == G_CONVERTER_ERROR)
            return fail_null(error, ERROR_INPUT,
                             "%s: This gzip file is damaged or cut short. Fetch or pack it again.",
                             file_display_name(path));
        packed += taken;
        left -= taken;
        buffer.size += given;
    }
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

    g_auto(Buffer) buffer = {0};
    for (ssize_t count = -1; count != 0; buffer.size += (size_t)MAX(count, 0)) {
        int cause = buffer_reserve(&buffer, (size_t)status.st_size);
        if (cause)
            return cannot_read(path, cause, error);
        count = read(descriptor, buffer.data + buffer.size, buffer.room - buffer.size);
        if (count < 0 && errno != EINTR)
            return cannot_read(path, errno, error);
    }
    return is_gzip(buffer.data, buffer.size) ? inflate_all(buffer.data, buffer.size, path, error)
                                             : buffer_take(&buffer);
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

/* Names the formats that are often taken for text. */
static bool check_not_packed(const char *data, size_t size, const char *path, GError **error)
{
    static const char *const formats[][2] = {
        {"PK\3\4", "a zip archive, as an .xlsx or .ods workbook and a .docx file are. Save it as "
                   "CSV or as plain text"},
        {"\xd0\xcf\x11\xe0", "an .xls workbook or a .doc file. Save it as CSV or as plain text"},
        {"\x28\xb5\x2f\xfd", "packed with zstd, and only gzip is read. Unpack it first"},
        {"\xfd\x37zXZ", "packed with xz, and only gzip is read. Unpack it first"},
        {"BZh91AY", "packed with bzip2, and only gzip is read. Unpack it first"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (size >= strlen(formats[i][0]) &&
            memcmp(data, formats[i][0], strlen(formats[i][0])) == 0)
            return fail(error, ERROR_INPUT, "%s is %s.", file_display_name(path), formats[i][1]);
    return true;
}

GBytes *file_decode(GBytes *bytes, const char *path, const char *encoding, GError **error)
{
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    if (!check_not_packed(text, size, path, error))
        return NULL;
    g_autoptr(GBytes) converted = NULL;
    if (encoding) {
        char *utf8 = g_convert(text, (gssize)size, "UTF-8", encoding, NULL, &size, error);
        if (!utf8) {
            g_prefix_error(error, "%s: check the encoding %s: ", file_display_name(path), encoding);
            return NULL;
        }
        bytes = converted = g_bytes_new_take(utf8, size);
        text = utf8;
    }
    const char *end;
    size_t ascii = ascii_prefix(text, size);
    if (!g_utf8_validate_len(text + ascii, size - ascii, &end)) {
        g_set_error(error, MARKOV_ERROR, ERROR_INPUT,
                    "%s:%zu: this is not UTF-8 text. Save it as UTF-8, or name its encoding.",
                    file_display_name(path), line_number(text, end));
        error_offer(error, "encoding", "windows-1252", "for Western text from Windows");
        error_offer(error, "encoding", "utf-16", "for what Windows calls Unicode");
        return NULL;
    }
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return g_bytes_new_from_bytes(bytes, mark, size - mark);
}

GBytes *file_read_text(const char *path, const char *encoding, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    return bytes ? file_decode(bytes, path, encoding, error) : NULL;
}
