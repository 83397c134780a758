#include "cipher/armour.h"

#include <stdbool.h>
#include <string.h>

#define FEWEST_BYTES 5
#define BLANKS " \t\n"
#define SMALL "abcdefghijklmnopqrstuvwxyz"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"

typedef struct {
    const char *name, *characters;
    guint bits; /* in a character */
} Armour;

static const Armour binary = {"eight binary digits a byte", "01 \t\n,", 1};
static const Armour hexadecimal = {"hexadecimal", DIGITS "abcdefABCDEF" BLANKS ":,", 4};
static const Armour base64 = {"Base64", CAPITALS SMALL DIGITS "+/-_=\n", 6};

static bool is_written_in(const char *source, const Armour *armour)
{
    size_t length = strspn(source, armour->characters), count = 0;
    if (source[length + strspn(source + length, BLANKS)])
        return false;
    for (const char *at = source; *at; at++)
        count += g_ascii_isalnum(*at);
    return count * armour->bits >= (size_t)FEWEST_BYTES * 8 &&
           (armour == &base64 || count * armour->bits % 8 == 0);
}

static const Armour *find_armour(const char *source)
{
    source += strspn(source, BLANKS);
    if (is_written_in(source, &binary))
        return &binary;
    if (is_written_in(source, &hexadecimal))
        return strpbrk(source, DIGITS) ? &hexadecimal : NULL;
    return is_written_in(source, &base64) && strpbrk(source, SMALL) && strpbrk(source, CAPITALS)
               ? &base64
               : NULL;
}

const char *armour_name(const char *source)
{
    const Armour *armour = find_armour(source);
    bool is_mixed = armour && strpbrk(source, DIGITS "+=") && strpbrk(source, SMALL CAPITALS);
    return is_mixed ? armour->name : NULL;
}

/* The caller frees the bytes, which end in an extra zero. */
static char *read_bytes(const char *source, const Armour *armour, gsize *length)
{
    if (armour == &base64) {
        /* Addresses on the web use two other signs, and no padding. */
        char *bytes = g_malloc(strlen(source) + sizeof "===");
        size_t count = 0;
        for (const char *at = source; *at; at++)
            if (!strchr(BLANKS "=", *at))
                bytes[count++] = (char)(*at == '-' ? '+' : *at == '_' ? '/' : *at);
        while (count % 4)
            bytes[count++] = '=';
        bytes[count] = '\0';
        g_base64_decode_inplace(bytes, length);
        bytes[*length] = '\0';
        return bytes;
    }
    guint8 *bytes = g_malloc0(strlen(source));
    size_t bits = 0;
    for (const char *at = source; *at; at++)
        if (g_ascii_isxdigit(*at)) {
            bytes[bits / 8] = (guint8)(bytes[bits / 8] << armour->bits | g_ascii_xdigit_value(*at));
            bits += armour->bits;
        }
    *length = bits / 8;
    return (char *)bytes;
}

char *armour_remove(const char *source, const char **name)
{
    const Armour *armour = find_armour(source);
    gsize length = 0;
    g_autofree char *text = armour ? read_bytes(source, armour, &length) : NULL;
    if (!text || !g_utf8_validate_len(text, length, NULL))
        return NULL;
    /* Any numbers from 20 to 79 are printable as hexadecimal, but few of them are letters. */
    size_t characters = 0, letters = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at), characters++) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isprint(character) && !g_ascii_isspace(*at))
            return NULL;
        letters += g_unichar_isalpha(character) || character == ' ';
    }
    *name = armour->name;
    bool is_sure = armour != &hexadecimal || strpbrk(source, "abcdefABCDEF");
    return letters * 5 >= characters * 4 || (is_sure && length > 4 * FEWEST_BYTES)
               ? g_steal_pointer(&text)
               : NULL;
}
