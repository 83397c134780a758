#include "format/picture/plot.h"

#include "base/file.h"
#include "base/number.h"
#include "format/sheet.h"

#include <math.h>

void plot_write_csv(const Chart *chart, GString *out)
{
    sheet_append_name(out, chart->x_label);
    for (size_t c = 0; c < chart->curve_count; c++) {
        g_string_append_c(out, ',');
        sheet_append_name(out, chart->curves[c].name);
    }
    for (size_t i = 0; i < chart->count; i++) {
        g_string_append_printf(out, "\n%s", number_shortest(chart->x[i]).text);
        for (size_t c = 0; c < chart->curve_count; c++) {
            double y = chart->curves[c].y[i];
            g_string_append_printf(out, ",%s", isfinite(y) ? number_shortest(y).text : "");
        }
    }
    g_string_append_c(out, '\n');
}

bool plot_save(const Chart *chart, const char *path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(GString) out = g_string_new(NULL);
    if (g_str_has_suffix(lower, ".svg"))
        plot_write_svg(chart, out);
    else if (g_str_has_suffix(lower, ".csv"))
        plot_write_csv(chart, out);
    else
        return fail(error, ERROR_USAGE, "%s: A plot's name must end in .svg or .csv.", path);
    return file_write(path, out->str, out->len, error);
}

double plot_round_step(double span, int steps)
{
    double least = span / MAX(steps, 1);
    double unit = pow(10, floor(log10(least)));
    double ratio = least / unit * (1 - 1e-9);
    return unit * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}
