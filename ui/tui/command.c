#include "tui/command.h"

#include "base/argument.h"

bool command_switch(const char *argument, bool *value, GError **error)
{
    static const char *const choices[] = {"off", "on", NULL};
    guint choice = !*value;
    if (!argument_choice("This command", argument, choices, &choice, error))
        return false;
    *value = choice;
    return true;
}

bool command_shift_speed(const char *argument, const guint64 *speeds, size_t count, guint64 *speed)
{
    guint64 present = *speed;
    bool faster = g_str_equal(argument, "faster"), slower = g_str_equal(argument, "slower");
    for (size_t i = count; faster && i-- > 0 && speeds[i] > present;)
        *speed = speeds[i];
    for (size_t i = 0; slower && i < count && speeds[i] < present; i++)
        *speed = speeds[i];
    return faster || slower;
}

char *command_line_name(const char *line)
{
    return g_strndup(line, strcspn(line, " "));
}

const char *command_line_argument(const char *line)
{
    line += strcspn(line, " ");
    line += strspn(line, " ");
    return *line ? line : NULL;
}

bool command_is_called(const Command *command, const char *name)
{
    g_auto(GStrv) names = g_strsplit(command->names, " ", -1);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_strv_contains((const char *const *)names, lower);
}

char *command_name(const Command *command)
{
    return command_line_name(command->names);
}

bool command_needs_argument(const Command *command)
{
    return command->argument && command->argument[0] != '[';
}

/* Splits "+:faster" in place. The colon is itself a key, so the search starts after it. */
static Key split_binding(char *binding, const char **argument)
{
    char *colon = strchr(binding + 1, ':');
    *argument = colon ? colon + 1 : "";
    if (colon)
        *colon = '\0';
    return key_from_name(binding);
}

static GStrv bindings_of(const Command *command)
{
    return g_strsplit(command->keys ? command->keys : "", " ", -1);
}

char *command_line_of_key(const Command *command, Key key)
{
    g_auto(GStrv) bindings = bindings_of(command);
    for (char **binding = bindings; *binding; binding++) {
        const char *argument;
        if (split_binding(*binding, &argument) == key) {
            g_autofree char *name = command_name(command);
            return g_strconcat(name, " ", argument, NULL);
        }
    }
    return NULL;
}

/* 1 for a plain arrow, 2 for a shifted one, else 0. */
static int arrow_kind(Key key)
{
    return key >= PRESS_LEFT && key <= PRESS_SHIFT_DOWN ? 1 + (key >= PRESS_SHIFT_LEFT) : 0;
}

void command_append_keys(const Command *command, bool all, GString *out)
{
    g_auto(GStrv) bindings = bindings_of(command);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Key last = 0;
    for (char **binding = bindings; *binding; binding++) {
        const char *argument;
        Key key = split_binding(*binding, &argument);
        if (!g_hash_table_add(seen, (char *)argument) && !all)
            continue;
        bool joins = arrow_kind(key) && arrow_kind(key) == arrow_kind(last);
        if (last && !joins)
            g_string_append_c(out, all ? ' ' : '/');
        key_append_label(out, joins ? PRESS_LEFT + (key - PRESS_LEFT) % 4 : key);
        last = key;
    }
}
