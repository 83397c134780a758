/* What the Cipher pane's commands do, each as Command.run. Their table is in pane.c. */
#pragma once

#include "tui/panes/cipher/panels.h"

/* chain_commands.c */
bool cipher_play(void *data, const char *argument, GError **error);
bool cipher_step(void *data, const char *argument, GError **error);
bool cipher_back(void *data, const char *argument, GError **error);
bool cipher_finish(void *data, const char *argument, GError **error);
bool cipher_speed(void *data, const char *argument, GError **error);
bool cipher_seed(void *data, const char *argument, GError **error);
bool cipher_restart(void *data, const char *argument, GError **error);
bool cipher_race(void *data, const char *argument, GError **error);
bool cipher_textbook(void *data, const char *argument, GError **error);
bool cipher_memory(void *data, const char *argument, GError **error);
bool cipher_rule(void *data, const char *argument, GError **error);
bool cipher_temperature(void *data, const char *argument, GError **error);
bool cipher_smoothing(void *data, const char *argument, GError **error);
bool cipher_keys(void *data, const char *argument, GError **error);
bool cipher_export(void *data, const char *argument, GError **error);

/* key_commands.c */
bool cipher_frequency(void *data, const char *argument, GError **error);
bool cipher_solve(void *data, const char *argument, GError **error);
bool cipher_known(void *data, const char *argument, GError **error);
bool cipher_rival(void *data, const char *argument, GError **error);
bool cipher_lock(void *data, const char *argument, GError **error);
bool cipher_set(void *data, const char *argument, GError **error);
bool cipher_unlock(void *data, const char *argument, GError **error);
bool cipher_truth(void *data, const char *argument, GError **error);

/* A key press while a symbol is selected. */
void cipher_type_letter(void *data, Key pressed);

/* message_commands.c */
bool cipher_message(void *data, const char *argument, GError **error);
bool cipher_encipher(void *data, const char *argument, GError **error);
bool cipher_count(void *data, const char *argument, GError **error);
bool cipher_layout(void *data, const char *argument, GError **error);
bool cipher_language(void *data, const char *argument, GError **error);
bool cipher_corpus(void *data, const char *argument, GError **error);
bool cipher_save(void *data, const char *argument, GError **error);
