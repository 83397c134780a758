#include "tui/event.h"

static const struct {
    Key key;
    const char *name, *label;
} named_keys[] = {
    {' ', "Space", NULL},
    {PRESS_TAB, "Tab", NULL},
    {PRESS_ENTER, "Enter", NULL},
    {PRESS_ESCAPE, "Esc", NULL},
    {PRESS_LEFT, "Left", "←"},
    {PRESS_RIGHT, "Right", "→"},
    {PRESS_UP, "Up", "↑"},
    {PRESS_DOWN, "Down", "↓"},
    {PRESS_SHIFT_LEFT, "S-Left", "Shift-←"},
    {PRESS_SHIFT_RIGHT, "S-Right", "Shift-→"},
    {PRESS_SHIFT_UP, "S-Up", "Shift-↑"},
    {PRESS_SHIFT_DOWN, "S-Down", "Shift-↓"},
    {PRESS_SHIFT_TAB, "S-Tab", "Shift-Tab"},
    {PRESS_HOME, "Home", NULL},
    {PRESS_END, "End", NULL},
    {PRESS_PAGE_UP, "PgUp", NULL},
    {PRESS_PAGE_DOWN, "PgDn", NULL},
    {PRESS_BACKSPACE, "Backspace", NULL},
    {PRESS_DELETE, "Delete", NULL},
    {PRESS_F1, "F1", NULL},
};

Key key_from_name(const char *name)
{
    if (g_utf8_strlen(name, -1) == 1)
        return g_utf8_get_char(name);
    if (g_str_has_prefix(name, "C-") && strlen(name) == 3)
        return CONTROL(name[2]);
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++)
        if (g_str_equal(named_keys[i].name, name))
            return named_keys[i].key;
    return 0;
}

void key_append_label(GString *out, Key key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++)
        if (named_keys[i].key == key) {
            g_string_append(out, named_keys[i].label ? named_keys[i].label : named_keys[i].name);
            return;
        }
    if (key < ' ')
        g_string_append(out, "Ctrl-");
    g_string_append_unichar(out, key < ' ' ? key + '@' : key);
}

Key key_as_latin(Key key)
{
    static const gunichar russian[] =
        U"йцукенгшщзхъфывапролджэячсмитьбюёЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ№";
    static const char latin[] =
        "qwertyuiop[]asdfghjkl;'zxcvbnm,.`QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~#";
    G_STATIC_ASSERT(G_N_ELEMENTS(russian) == sizeof latin);
    for (size_t i = 0; russian[i]; i++)
        if (russian[i] == key)
            return (Key)latin[i];
    return key;
}
