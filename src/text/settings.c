#include "text/settings.h"

#include "base/argument.h"
#include "text/ngrams.h"

#include <string.h>

const char *const unit_names[] = {"word", "letter", NULL};
static const char *const split_names[] = {"auto", "lines", "sentences", NULL};
const char *const smoothing_names[] = {"none", "add", "kneser-ney", NULL};

TextSettings text_settings_default(void)
{
    return (TextSettings){.order = 2, .epsilon = {"1"}};
}

static bool choose_epsilon(TextSettings *settings, const char *what, const char *text,
                           GError **error)
{
    double epsilon = 0;
    if (!argument_real(what, text, 0, 1e9, &epsilon, error))
        return false;
    if (epsilon > 0 && epsilon < 1e-100)
        return fail(error, ERROR_USAGE, "%s must be 0, or at least 1e-100.", what);
    settings->epsilon = number_shortest(epsilon);
    if (strlen(text) < sizeof settings->epsilon.text)
        g_strlcpy(settings->epsilon.text, text, sizeof settings->epsilon.text);
    settings->smoothing = SMOOTHING_ADD;
    settings->chosen[SETTING_SMOOTHING] = true;
    return true;
}

bool text_settings_choose(TextSettings *settings, Setting setting, const char *what,
                          const char *text, GError **error)
{
    if (!text)
        return true;
    guint64 order = settings->order;
    guint unit = settings->unit, split = settings->split, smoothing = settings->smoothing;
    bool valid = false;
    switch (setting) {
    case SETTING_ORDER:
        valid = argument_count(what, text, 0, NGRAMS_MAX_ORDER, &order, error);
        settings->order = (unsigned)order;
        break;
    case SETTING_UNIT:
        valid = argument_choice(what, text, unit_names, &unit, error);
        settings->unit = unit;
        break;
    case SETTING_SPLIT:
        valid = argument_choice(what, text, split_names, &split, error);
        settings->split = split;
        break;
    case SETTING_SMOOTHING:
        valid = argument_choice(what, text, smoothing_names, &smoothing, error);
        settings->smoothing = smoothing;
        break;
    default:
        valid = choose_epsilon(settings, what, text, error);
    }
    settings->chosen[setting] |= valid;
    return valid;
}

void text_settings_inherit(TextSettings *settings, const TextSettings *made_with)
{
    if (!settings->chosen[SETTING_ORDER])
        settings->order = made_with->order;
    if (!settings->chosen[SETTING_UNIT])
        settings->unit = made_with->unit;
    if (!settings->chosen[SETTING_SPLIT])
        settings->split = made_with->split;
    if (!settings->chosen[SETTING_EPSILON])
        settings->epsilon = made_with->epsilon;
    /* Each use has its own default smoothing, which only a choice overrides. */
    if (!settings->chosen[SETTING_SMOOTHING] && made_with->chosen[SETTING_SMOOTHING]) {
        settings->smoothing = made_with->smoothing;
        settings->chosen[SETTING_SMOOTHING] = true;
    }
}

double text_settings_epsilon(const TextSettings *settings)
{
    double epsilon = 0;
    number_parse(settings->epsilon.text, strlen(settings->epsilon.text), &epsilon, NULL);
    return epsilon;
}
