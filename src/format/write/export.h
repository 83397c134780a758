/* Writes a chain in any format. */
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

/* How CSV and TSV give their numbers. The other formats have one way each. */
typedef enum {
    NUMBERS_EXACT,     /* a decimal where that is exact, else a fraction */
    NUMBERS_DECIMAL,   /* decimals that any program reads back as the same doubles */
    NUMBERS_FRACTIONS, /* 9/10, not 0.9 */
    NUMBERS_TYPED,     /* as they were typed, where a cell can hold that */
} NumberStyle;

/* The file's contents. Fails if the chain is too large for the format. The caller frees them. */
GString *export_styled(const Draft *draft, ExportFormat format, NumberStyle style, GError **error);

/* The same with NUMBERS_EXACT. */
GString *export_text(const Draft *draft, ExportFormat format, GError **error);

/* Writes them atomically. */
bool export_file(const Draft *draft, ExportFormat format, NumberStyle style, const char *path,
                 GError **error);

/* What of the draft would be missing if such a file were opened again, as in "the start", or NULL
 * if the file would hold all of it. */
const char *export_loss(const Draft *draft, ExportFormat format);
