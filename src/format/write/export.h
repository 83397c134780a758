/* Writes a chain in any format, its numbers as they were typed. */
#pragma once

#include "chain/draft.h"

typedef enum {
    EXPORT_CHAIN,
    EXPORT_CSV,
    EXPORT_TSV,
    EXPORT_DOT,
    EXPORT_SVG,
    EXPORT_TIKZ,
    EXPORT_LATEX,
    EXPORT_MATRIX_MARKET,
} ExportFormat;

/* "chain", "csv"... in the order of the enum, then NULL. */
extern const char *const export_format_names[];

/* The format that the path's extension stands for; EXPORT_CHAIN for any other, or for NULL. */
ExportFormat export_format_of_path(const char *path);

/* The file's contents. Fails if the chain is too large for the format. The caller frees them. */
GString *export_text(const Draft *draft, ExportFormat format, GError **error);

/* Writes them atomically. */
bool export_file(const Draft *draft, ExportFormat format, const char *path, GError **error);
