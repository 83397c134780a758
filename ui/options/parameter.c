#include "options/parameter.h"

#define HELP_COLUMN 26

void parameters_add(GPtrArray *parameters, const Parameter *table)
{
    for (; table && table->name; table++)
        if (!parameters_find(parameters, table->name))
            g_ptr_array_add(parameters, (void *)table);
}

const Parameter *parameters_find(const GPtrArray *parameters, const char *name)
{
    for (guint i = 0; i < parameters->len; i++)
        if (g_str_equal(((const Parameter *)parameters->pdata[i])->name, name))
            return parameters->pdata[i];
    return NULL;
}

void parameters_describe(const GPtrArray *parameters, GString *out)
{
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *each = parameters->pdata[i];
        if (!each->help)
            continue;
        size_t start = out->len;
        g_string_append(out, "  ");
        if (each->letter)
            g_string_append_printf(out, "-%c, ", each->letter);
        g_string_append_printf(out, "--%s%s%s", each->name, each->placeholder ? " " : "",
                               each->placeholder ? each->placeholder : "");
        int gap = HELP_COLUMN - (int)(out->len - start);
        g_string_append_printf(out, "%s%*s%s", gap < 2 ? "\n" : "", gap < 2 ? HELP_COLUMN : gap, "",
                               each->help);
        if (each->fallback)
            g_string_append_printf(out, " (%s)", each->fallback);
        g_string_append_c(out, '\n');
    }
}

void parameters_summarize(const GPtrArray *parameters, GString *out)
{
    for (guint i = 0; i < parameters->len; i++) {
        const Parameter *each = parameters->pdata[i];
        if (!each->help)
            continue;
        g_string_append(out, each->required ? " " : " [");
        if (each->letter == 'n')
            g_string_append(out, "-n");
        else
            g_string_append_printf(out, "--%s", each->name);
        if (each->placeholder)
            g_string_append_printf(out, " %s", each->placeholder);
        g_string_append(out, each->required ? "" : "]");
    }
}
