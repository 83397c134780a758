#include "base/error.h"

#include <string.h>

typedef struct {
    GArray *remedies;
    size_t offered_bytes; /* at the end of the message */
} MarkovErrorPrivate;

static void markov_error_private_init(G_GNUC_UNUSED MarkovErrorPrivate *own)
{
}

static void markov_error_private_copy(const MarkovErrorPrivate *from, MarkovErrorPrivate *to)
{
    *to = (MarkovErrorPrivate){from->remedies ? g_array_ref(from->remedies) : NULL,
                               from->offered_bytes};
}

static void markov_error_private_clear(MarkovErrorPrivate *own)
{
    g_clear_pointer(&own->remedies, g_array_unref);
}

G_DEFINE_EXTENDED_ERROR(MarkovError, markov_error)

static void remedy_clear(void *data)
{
    Remedy *remedy = data;
    g_free(remedy->option);
    g_free(remedy->effect);
}

static char *spell_option(const char *name, const char *value)
{
    if (!value)
        return g_strconcat("--", name, NULL);
    bool plain = *value && !strpbrk(value, " \t\n'\"\\$`;&|<>()[]{}*?#!~");
    g_autofree char *word = plain ? g_strdup(value) : g_shell_quote(value);
    return g_strconcat("--", name, " ", word, NULL);
}

bool error_offer(GError **error, const char *name, const char *value, const char *effect, ...)
{
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, effect);
    Remedy remedy = {spell_option(name, value), g_strdup_vprintf(effect, arguments)};
    va_end(arguments);

    MarkovErrorPrivate *own = markov_error_get_private(*error);
    GString *message = g_string_new((*error)->message);
    size_t cause_bytes = message->len - own->offered_bytes;
    if (own->remedies) {
        g_string_append(g_string_truncate(message, message->len - 1), ", or ");
    } else {
        g_string_append(message, " Use ");
        own->remedies = g_array_new(FALSE, FALSE, sizeof(Remedy));
        g_array_set_clear_func(own->remedies, remedy_clear);
    }
    g_string_append_printf(message, "%s %s.", remedy.option, remedy.effect);
    g_array_append_val(own->remedies, remedy);
    own->offered_bytes = message->len - cause_bytes;
    g_free((*error)->message);
    (*error)->message = g_string_free(message, FALSE);
    return false;
}

const GArray *error_remedies(const GError *error)
{
    return error->domain == MARKOV_ERROR ? markov_error_get_private(error)->remedies : NULL;
}

char *error_cause(const GError *error)
{
    size_t offered = error_remedies(error) ? markov_error_get_private(error)->offered_bytes : 0;
    return g_strndup(error->message, strlen(error->message) - offered);
}
