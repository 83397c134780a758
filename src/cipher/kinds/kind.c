#include "cipher/kinds/kind.h"

#include "cipher/kinds/homophonic.h"
#include "cipher/kinds/substitution.h"
#include "cipher/kinds/transposition.h"
#include "cipher/kinds/vigenere.h"

const KeyKind *const key_kinds[] = {&substitution_kind, &vigenere_kind, &transposition_kind,
                                    &homophonic_kind, NULL};

const KeyKind *key_kind_find(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (const KeyKind *const *kind = key_kinds; *kind; kind++) {
        if (g_ascii_strcasecmp(name, (*kind)->name) == 0)
            return *kind;
        g_string_append_printf(names, "%s%s",
                               kind == key_kinds ? ""
                               : kind[1]         ? ", "
                                                 : " or ",
                               (*kind)->name);
    }
    return fail_null(error, ERROR_USAGE, "There is no kind of cipher called \"%s\"; choose %s.",
                     name, names->str);
}

void letters_reverse(guint8 *letters, size_t length)
{
    for (size_t i = 0; i < length / 2; i++) {
        guint8 letter = letters[i];
        letters[i] = letters[length - 1 - i];
        letters[length - 1 - i] = letter;
    }
}

size_t general_key_orient(const GeneralKey *key, guint8 *letters, size_t length)
{
    if (key->reversed)
        letters_reverse(letters, length);
    return length;
}

const char *general_key_direction(const GeneralKey *key)
{
    return !key->reversed ? "" : key->from_end ? ", and then reversed" : ", on the reversed text";
}
