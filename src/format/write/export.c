#include "format/write/export.h"

#include "base/file.h"
#include "format/picture/picture.h"
#include "format/write/writers.h"

#include <string.h>

const char *const export_format_names[] = {"chain", "csv",   "tsv", "dot", "svg",
                                           "tikz",  "latex", "mtx", NULL};

static const struct {
    const char *extensions[3];
    bool (*write)(const Draft *draft, GString *out, GError **error);
} formats[] = {
    [EXPORT_CHAIN] = {{".chain"}, write_chain},
    [EXPORT_CSV] = {{".csv"}, write_csv},
    [EXPORT_TSV] = {{".tsv"}, write_tsv},
    [EXPORT_DOT] = {{".dot", ".gv"}, picture_write_dot},
    [EXPORT_SVG] = {{".svg"}, picture_write_svg},
    [EXPORT_TIKZ] = {{".tikz"}, picture_write_tikz},
    [EXPORT_LATEX] = {{".tex", ".latex"}, write_latex},
    [EXPORT_MATRIX_MARKET] = {{".mtx"}, write_matrix_market},
};

ExportFormat export_format_of_path(const char *path)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    g_autofree char *extension = g_ascii_strdown(dot ? dot : "", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_strv_contains(formats[i].extensions, extension))
            return (ExportFormat)i;
    return EXPORT_CHAIN;
}

GString *export_text(const Draft *draft, ExportFormat format, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    return formats[format].write(draft, out, error) ? g_steal_pointer(&out) : NULL;
}

bool export_file(const Draft *draft, ExportFormat format, const char *path, GError **error)
{
    g_autoptr(GString) text = export_text(draft, format, error);
    return text && file_write(path, text->str, text->len, error);
}
