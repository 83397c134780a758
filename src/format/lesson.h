/* Lessons: plain text files of captions and commands. markovlab(5) has the format. */
#pragma once

#include "base/error.h"

#define LESSON_HEADER "markovlab lesson"
#define LESSON_MAX_BYTES (1 << 20)

typedef struct {
    char *text;
    size_t line;
} LessonCommand;

/* A slide shows what the commands from `first_of_part` up to `end` make of fresh panes. */
typedef struct {
    char *caption;
    guint first_of_part, end;
} Slide;

typedef struct {
    char *name;
    GArray *commands; /* of LessonCommand */
    GArray *slides;   /* of Slide; at least one */
} Lesson;

Lesson *lesson_read(const char *path, const char *encoding, GError **error);

/* The same for UTF-8 text. `name` opens each error message. */
Lesson *lesson_parse(const char *text, const char *name, GError **error);

void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)
