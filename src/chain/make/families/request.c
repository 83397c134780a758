#include "chain/make/families/request.h"

#include "base/argument.h"

#include <string.h>

#define DASHES "--"

const char *family_setting_option(FamilySetting setting)
{
#define X(identifier, name, placeholder, help) DASHES name,
    static const char *const options[] = {FAMILY_SETTINGS(X)};
#undef X
    return options[setting];
}

const char *family_setting_name(FamilySetting setting)
{
    return family_setting_option(setting) + strlen(DASHES);
}

/* FAMILY_SETTING_COUNT if there is none of that name. */
static FamilySetting setting_named(const char *name, size_t length)
{
    FamilySetting setting = 0;
    while (setting < FAMILY_SETTING_COUNT &&
           (strlen(family_setting_name(setting)) != length ||
            strncmp(family_setting_name(setting), name, length) != 0))
        setting++;
    return setting;
}

bool family_read_words(FamilyRequest *request, const char *const *words, GError **error)
{
    for (; *words; words++) {
        bool dashed = g_str_has_prefix(*words, DASHES);
        const char *name = *words + (dashed ? 2 : 0);
        size_t length = strcspn(name, "=");
        bool is_seed = length == 4 && g_str_has_prefix(name, "seed");
        FamilySetting setting = setting_named(name, length);
        bool known = is_seed || setting < FAMILY_SETTING_COUNT;
        if (!dashed && !(known && name[length]) && !request->argument) {
            request->argument = *words;
            continue;
        }
        if (!known)
            return fail(error, ERROR_USAGE, "\"%s\" is no setting; write one as p=0.4.", *words);
        const char *value = name[length] ? name + length + 1 : *++words;
        if (!value)
            return fail(error, ERROR_USAGE, "%s needs a value.", name);
        if (!is_seed)
            request->settings[setting] = value;
        else if (!argument_count("seed", value, 0, G_MAXUINT64, &request->seed, error))
            return false;
    }
    return true;
}
