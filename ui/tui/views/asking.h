/* Questions at the prompt: from the typed line to a view, a new chain or a file. */
#pragma once

#include "questions/inquiry.h"
#include "tui/app.h"

/* Reads what follows the question's name, which may be NULL. The caller frees the result. */
Arguments *asking_parse(App *app, const Question *question, const char *text, GError **error);

/* Takes the arguments. */
bool asking_start(App *app, const Question *question, Arguments *arguments, GError **error);

/* The line that asks it. The caller frees it. */
char *asking_line(const Question *question, const Arguments *arguments);

/* Tells of the error, and asks which of its remedies to take if it has any. */
void asking_complain(App *app, const Inquiry *inquiry, const GError *error);

/* A job's data, which takes the arguments; and the job's two functions. */
Inquiry **asking_new(App *app, const Question *question, Arguments *arguments);
bool asking_work(void *data, Progress *progress, GError **error);
void asking_free(void *data);
