/* The : prompt, with its history and completion. */
#pragma once

#include "tui/app.h"

typedef struct Prompt Prompt;

Prompt *prompt_new(void);
void prompt_free(Prompt *prompt);

/* Keeps the typed lines for the next run. */
void prompt_save_history(const Prompt *prompt);

void prompt_open(Prompt *prompt, const char *text);
bool prompt_is_open(const Prompt *prompt);

/* The line to run if the key was Enter, else NULL. The caller frees it. */
char *prompt_key(Prompt *prompt, App *app, Key key);

bool prompt_paste(Prompt *prompt, const char *text, GError **error);

/* The typed line, and below it the completions or the help of the command being typed. */
void prompt_paint(const Prompt *prompt, App *app, Area line, Area below);
