#include "tui/app.h"

static void *create(App *app)
{
    return app;
}
static void destroy(G_GNUC_UNUSED void *self)
{
}
static void paint(G_GNUC_UNUSED void *self, Area area)
{
    area_box(area, "text");
}
static bool open_file(G_GNUC_UNUSED void *self, G_GNUC_UNUSED const char *path, GError **error)
{
    return fail(error, ERROR_INPUT, "This pane is empty.");
}
static const Command commands[] = {{0}};

const PaneType text_pane = {.name = "Text",
                            .commands = commands,
                            .create = create,
                            .destroy = destroy,
                            .paint = paint,
                            .open = open_file};
