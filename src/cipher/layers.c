#include "cipher/layers.h"

#include "cipher/alphabet.h"
#include "cipher/armour.h"
#include "cipher/asides.h"

#define MOST_LAYERS 9

static void layer_clear(void *data)
{
    MessageLayer *layer = data;
    g_free(layer->body);
    g_free(layer->heading);
    g_free(layer->ending);
}

GArray *layers_peel(const char *source)
{
    GArray *layers = g_array_new(FALSE, FALSE, sizeof(MessageLayer));
    g_array_set_clear_func(layers, layer_clear);
    MessageLayer layer = {0};
    const char *armour = NULL;
    g_autofree char *text = g_strdup(source);
    while (text && layers->len < MOST_LAYERS) {
        layer.armour = armour;
        g_autofree char *bare = armour_remove(text, &armour);
        Stretch body = bare ? (Stretch){0, strlen(text)} : asides_find_body(text);
        layer.body = g_strndup(text + body.from, body.to - body.from);
        layer.heading =
            g_strdup_printf("%s%.*s", layer.heading ? layer.heading : "", (int)body.from, text);
        layer.ending = g_strconcat(text + body.to, layer.ending, NULL);
        g_array_append_val(layers, layer);
        if (!bare && strlen(layer.body) < strlen(text))
            bare = armour_remove(layer.body, &armour);
        g_free(text);
        text = bare ? g_strchomp(compose_text(bare)) : NULL;
    }
    return layers;
}
