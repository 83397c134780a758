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
 * and the file keeps its mode. */
bool file_write(const char *path, const void *data, size_t size, GError **error);

typedef struct {
    const void *data;
    size_t size;
} FilePiece;

/* The same for contents that are too large to join first. */
bool file_write_pieces(const char *path, const FilePiece *pieces, size_t count, GError **error);
