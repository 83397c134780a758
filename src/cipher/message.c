#include "cipher/message.h"

Message *message_ref(const Message *message)
{
    return g_atomic_rc_box_acquire((Message *)message);
}

static void message_clear(gpointer data)
{
    Message *message = data;
    for (guint i = 0; i < message->symbol_count; i++)
        g_free(message->name[i]);
    g_free(message->text);
    g_free(message->source);
    g_free(message->pieces);
    g_free(message->heading);
    g_free(message->ending);
}

void message_unref(Message *message)
{
    g_atomic_rc_box_release_full(message, message_clear);
}

void message_take_setting(Message *message, const Message *other)
{
    message->code = other->code;
    message->heading = g_strdup(other->heading);
    message->ending = g_strdup(other->ending);
}

bool message_fits(const Message *message, const Alphabet *alphabet, GError **error)
{
    if (message->symbol_count <= alphabet_key_size(alphabet, message->spacing))
        return true;
    return fail(error, ERROR_INPUT,
                "The message has %u different symbols, too many for an alphabet of %u letters%s: "
                "it is in another language, or it is not a simple substitution.",
                message->symbol_count, alphabet->count,
                message->spacing == SPACING_SCRAMBLED ? ", space and full stop" : "");
}

static int find_name(const Message *message, const char *name)
{
    for (guint i = 0; i < message->symbol_count; i++)
        if (g_str_equal(message->name[i], name))
            return (int)i;
    return NO_SYMBOL;
}

int message_find_symbol(const Message *message, const char *name)
{
    g_autofree char *composed = compose_text(name);
    int symbol = find_name(message, composed);
    if (symbol != NO_SYMBOL)
        return symbol;
    if (g_str_equal(name, "_") || g_str_equal(name, "␣"))
        return find_name(message, " ");
    g_autofree char *lower = g_utf8_strdown(composed, -1);
    return message->kind == SYMBOLS_LETTERS ? find_name(message, lower) : NO_SYMBOL;
}

const char *message_layout_name(const Message *message)
{
    static const char *const names[][3] = {
        {"letters with spaces", "letters without spaces", "letters with scrambled spaces"},
        {"symbols with spaces", "symbols without spaces", "symbols with scrambled spaces"},
        {"numbers with spaces", "numbers without spaces", "numbers with scrambled spaces"},
    };
    bool are_groups = message->kind == SYMBOLS_TOKENS && !g_ascii_isdigit(message->name[0][0]);
    return names[are_groups ? SYMBOLS_GLYPHS : message->kind][message->spacing];
}
