#include "format/lesson.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(Lesson) lesson = lesson_parse(text, "fuzz", NULL);
    for (guint i = 0; lesson && i < lesson->slides->len; i++) {
        const Slide *slide = &g_array_index(lesson->slides, Slide, i);
        g_assert(slide->first_of_part <= slide->end && slide->end <= lesson->commands->len);
    }
    return 0;
}
