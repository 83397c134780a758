#include "chain/state_values.h"

static bool read_number(Values *values, const Chain *chain, State state, char *text,
                        const char *noun, GError **error)
{
    size_t length = strlen(g_strstrip(text));
    if (number_parse(text, length, values->real + state, error) &&
        number_parse_exact(text, length, values->exact + state, error))
        return true;
    g_prefix_error(error, "The %s of %s: ", noun, chain->names[state]);
    return false;
}

static bool read_named(Values *values, const Chain *chain, const GPtrArray *items, const char *noun,
                       GError **error)
{
    g_autofree bool *given = g_new0(bool, chain->size);
    for (guint i = 0; i < items->len; i++) {
        char *name = items->pdata[i], *number = strrchr(name, '=');
        if (!number)
            return fail(error, ERROR_INPUT, "\"%s\" names no state; write each %s as STATE=NUMBER.",
                        name, noun);
        *number++ = '\0';
        State state = chain_find(chain, g_strstrip(name), error);
        if (state == NO_STATE || !read_number(values, chain, state, number, noun, error))
            return false;
        if (given[state])
            return fail(error, ERROR_INPUT, "%s is given two %ss.", chain->names[state], noun);
        given[state] = true;
    }
    return true;
}

static bool read_listed(Values *values, const Chain *chain, const GPtrArray *items,
                        const char *noun, GError **error)
{
    for (State state = 0; state < chain->size; state++)
        if (!read_number(values, chain, state, items->pdata[state], noun, error))
            return false;
    return true;
}

static Values *parse(const Chain *chain, const char *text, const char *noun, bool whole,
                     GError **error)
{
    bool named = strchr(text, '=');
    bool one_named = named && strchr(text, '=') == strrchr(text, '='); /* it may hold blanks */
    const char *separators = strchr(text, ';')                            ? ";\r\n"
                             : strchr(text, ',')                          ? ",\r\n"
                             : one_named || (named && strchr(text, '\n')) ? "\r\n"
                                                                          : " \t\r\n";
    g_auto(GStrv) pieces = g_strsplit_set(text, separators, -1);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (char **piece = pieces; *piece; piece++)
        if (*g_strstrip(*piece))
            g_ptr_array_add(items, *piece);
    if ((whole || !named) && items->len != chain->size)
        return fail_null(
            error, ERROR_INPUT,
            "The chain has %u states, so it needs %u %ss, not %u. List them as 1,2,3 or as "
            "STATE=1.",
            chain->size, chain->size, noun, items->len);
    g_autoptr(Values) values = values_new(chain->size, true);
    if (!(named ? read_named : read_listed)(values, chain, items, noun, error))
        return NULL;
    return g_steal_pointer(&values);
}

Values *state_values_parse(const Chain *chain, const char *text, const char *noun, GError **error)
{
    return parse(chain, text, noun, false, error);
}

Values *state_values_parse_all(const Chain *chain, const char *text, const char *noun,
                               GError **error)
{
    return parse(chain, text, noun, true, error);
}
