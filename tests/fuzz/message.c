#include "cipher/key.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Alphabet alphabet;
    alphabet_from_letters("abcdefghijklmnopqrstuvwxyzäöüß", &alphabet, NULL);
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(GPtrArray) layouts = text ? message_layouts(text, NULL) : NULL;
    for (guint i = 0; layouts && i < layouts->len; i++) {
        const Message *message = layouts->pdata[i];
        g_assert_cmpuint(message->tail, <, message->length);
        if (!message_fits(message, &alphabet, NULL))
            continue;
        CipherKey key = cipher_key_new(message, &alphabet);
        cipher_key_lock(&key, message, &alphabet, text, NULL);
        g_autofree char *plaintext = cipher_key_read(&key, message, &alphabet, NULL);
        g_assert_true(g_utf8_validate(plaintext, -1, NULL));
    }
    return 0;
}
