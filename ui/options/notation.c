#include "options/notation.h"

#include "base/argument.h"

static const char *const letters[] = {"A", "P", NULL};
static int chosen;

const char *matrix_letter(void)
{
    return letters[g_atomic_int_get(&chosen)];
}

bool names_the_matrix(const char *word)
{
    return g_str_equal(word, "A") || g_str_equal(word, matrix_letter());
}

bool matrix_letter_choose(const char *what, const char *letter, GError **error)
{
    guint choice = (guint)g_atomic_int_get(&chosen);
    g_autofree char *capital = letter && *letter ? g_ascii_strup(letter, -1) : NULL;
    if (!argument_choice(what, capital, letters, &choice, error))
        return false;
    g_atomic_int_set(&chosen, (int)choice);
    return true;
}
