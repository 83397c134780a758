/* The choices that make a text model, by the names that options and commands give them. */
#pragma once

#include "base/number.h"

typedef enum {
    UNIT_WORD,
    UNIT_LETTER
} Unit;
typedef enum {
    SPLIT_AUTO,
    SPLIT_LINES,
    SPLIT_SENTENCES
} Split;
typedef enum {
    SMOOTHING_NONE,
    SMOOTHING_ADD,
    SMOOTHING_KNESER_NEY,
    SMOOTHING_COUNT
} Smoothing;

/* Each in the order of its enum, and NULL-terminated. */
extern const char *const unit_names[], *const smoothing_names[];

typedef enum {
    SETTING_ORDER,
    SETTING_UNIT,
    SETTING_SPLIT,
    SETTING_EPSILON,
    SETTING_SMOOTHING,
    SETTING_COUNT,
} Setting;

typedef struct {
    unsigned order; /* how many tokens are remembered */
    Unit unit;
    Split split;
    Smoothing smoothing;
    NumberText epsilon;         /* as typed, so that 1/3 stays exact */
    bool chosen[SETTING_COUNT]; /* false while it has its default */
} TextSettings;

/* Words, order 2, no smoothing, and nothing chosen. */
TextSettings text_settings_default(void);

/* Chooses one setting, unless `text` is NULL. Choosing an epsilon also chooses add-ε. The error
 * calls the setting `what`. */
bool text_settings_choose(TextSettings *settings, Setting setting, const char *what,
                          const char *text, GError **error);

/* Takes what `settings` leaves open from those that a model was made with. */
void text_settings_inherit(TextSettings *settings, const TextSettings *made_with);

double text_settings_epsilon(const TextSettings *settings);
