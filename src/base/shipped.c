#include "base/shipped.h"

#include <gio/gio.h>

/* Made from data/ by the build. */
GResource *shipped_get_resource(void);

GBytes *shipped_read(const char *path)
{
    g_autofree char *key = g_strconcat("/data/", path + strlen(SHIPPED_PREFIX), NULL);
    return g_resource_lookup_data(shipped_get_resource(), key, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static void example_free(gpointer data)
{
    Example *example = data;
    g_free(example->name);
    g_free(example->kind);
    g_free(example->path);
    g_free(example->summary);
    g_free(example);
}

GPtrArray *shipped_examples(void)
{
    g_autoptr(GBytes) index = shipped_read(SHIPPED_PREFIX "examples/index.tsv");
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(index, NULL), "\n", -1);
    GPtrArray *examples = g_ptr_array_new_with_free_func(example_free);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 4);
        Example example = {g_strdup(fields[0]), g_strdup(fields[1]),
                           g_strconcat(SHIPPED_PREFIX, fields[2], NULL), g_strdup(fields[3])};
        g_ptr_array_add(examples, g_memdup2(&example, sizeof example));
    }
    return examples;
}

char *shipped_example_path(const char *name, GError **error)
{
    g_autoptr(GPtrArray) examples = shipped_examples();
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        if (g_ascii_strcasecmp(example->name, name) == 0)
            return g_strdup(example->path);
        g_string_append_printf(names, "%s%s", i ? ", " : "", example->name);
    }
    return fail_null(error, ERROR_INPUT, "There is no example \"%s\". Choose from %s.", name,
                     names->str);
}
