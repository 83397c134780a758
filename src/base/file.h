/* Whole files, in and out. A path may also be "-", for standard input, or a shipped file. */
#pragma once

#include "base/error.h"

#define FILE_MAX_BYTES ((size_t)1 << 30)

/* The name to give a path in messages. */
const char *file_display_name(const char *path);

/* The bytes, unpacked if they are gzip, and followed by a NUL that the size leaves out. */
GBytes *file_read(const char *path, GError **error);

/* The same as valid UTF-8, without NULs or a byte-order mark. A NULL `encoding` means UTF-8. */
GBytes *file_read_text(const char *path, const char *encoding, GError **error);

/* What file_read_text() makes of the bytes that file_read() gave for `path`. */
GBytes *file_decode(GBytes *bytes, const char *path, const char *encoding, GError **error);

/* Replaces the file atomically: a failure leaves the old one whole. A symbolic link stays a link,
 * and the file keeps its mode. A path that names an open descriptor, as /dev/fd/3 does, or the file
 * of standard output or error, is written through that descriptor, and so continues a log. */
bool file_write(const char *path, const void *data, size_t size, GError **error);

typedef struct {
    const void *data;
    size_t size;
} FilePiece;

/* The same for contents that are too large to join first. */
bool file_write_pieces(const char *path, const FilePiece *pieces, size_t count, GError **error);

/* Fails if writing `output` would replace one of the `inputs`, which end with NULL, by whatever
 * name. An input may be "-", a folder, whose saved models do not count, or no file at all. An
 * output that is NULL or "-" is always safe. */
bool file_check_output(const char *output, const char *const *inputs, GError **error);

/* Whether the path leads to the file that the descriptor has open. */
bool file_is_open_as(const char *path, int descriptor);
