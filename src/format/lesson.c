#include "format/lesson.h"

#include "base/file.h"

#define PART_MARK "---"

static void command_clear(gpointer command)
{
    g_free(((LessonCommand *)command)->text);
}

static void slide_clear(gpointer slide)
{
    g_free(((Slide *)slide)->caption);
}

void lesson_free(Lesson *lesson)
{
    g_array_unref(lesson->commands);
    g_array_unref(lesson->slides);
    g_free(lesson->name);
    g_free(lesson);
}

/* Commands without a caption belong to the next slide, unless their part ends first. */
static void end_slide(Lesson *lesson, GString *caption, guint first_of_part, bool part_ends)
{
    const GArray *slides = lesson->slides;
    guint shown = slides->len ? g_array_index(slides, Slide, slides->len - 1).end : 0;
    if (!caption->len && !(part_ends && lesson->commands->len > shown))
        return;
    Slide slide = {g_strdup(caption->str), first_of_part, lesson->commands->len};
    g_array_append_val(lesson->slides, slide);
    g_string_truncate(caption, 0);
}

static bool is_header(const char *line)
{
    return g_ascii_strncasecmp(line, LESSON_HEADER, strlen(LESSON_HEADER)) == 0;
}

Lesson *lesson_parse(const char *text, const char *name, GError **error)
{
    if (strlen(text) > LESSON_MAX_BYTES)
        return fail_null(error, ERROR_LIMIT, "%s: a lesson may have at most 1 MiB. Split it.",
                         name);
    g_autoptr(Lesson) lesson = g_new(Lesson, 1);
    *lesson = (Lesson){g_strdup(name), g_array_new(FALSE, FALSE, sizeof(LessonCommand)),
                       g_array_new(FALSE, FALSE, sizeof(Slide))};
    g_array_set_clear_func(lesson->commands, command_clear);
    g_array_set_clear_func(lesson->slides, slide_clear);

    g_auto(GStrv) lines = g_strsplit(text, strchr(text, '\n') ? "\n" : "\r", -1);
    g_autoptr(GString) caption = g_string_new(NULL);
    guint first_of_part = 0;
    for (size_t i = 0; lines[i]; i++) {
        char *line = g_strstrip(g_strdelimit(lines[i], "\t", ' '));
        bool part_ends = g_str_has_prefix(line, PART_MARK);
        if (is_header(line) && !lesson->slides->len && !caption->len) {
            if (!g_str_equal(g_strchug(line + strlen(LESSON_HEADER)), "1"))
                return fail_null(error, ERROR_INPUT,
                                 "%s:%zu: this markovlab reads \"" LESSON_HEADER
                                 " 1\". Correct the line, or use a newer markovlab.",
                                 name, i + 1);
        } else if (!*line || part_ends) {
            end_slide(lesson, caption, first_of_part, part_ends);
            first_of_part = part_ends ? lesson->commands->len : first_of_part;
        } else if (*line == ':') {
            LessonCommand command = {g_strdup(line + 1), i + 1};
            g_array_append_val(lesson->commands, command);
        } else if (*line != '#') {
            g_string_append(g_string_append(caption, caption->len ? " " : ""), line);
        }
    }
    end_slide(lesson, caption, first_of_part, true);
    if (!lesson->slides->len)
        return fail_null(
            error, ERROR_INPUT,
            "%s has no slides. Write a caption, and below it commands that start with a colon.",
            name);
    return g_steal_pointer(&lesson);
}

Lesson *lesson_read(const char *path, const char *encoding, GError **error)
{
    g_autoptr(GBytes) text = file_read_text(path, encoding, error);
    return text ? lesson_parse(g_bytes_get_data(text, NULL), file_display_name(path), error) : NULL;
}
