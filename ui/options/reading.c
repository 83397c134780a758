#include "options/reading.h"

const Parameter reading_parameters[] = {
    FLAG("transpose", "Take the columns as the rows"),
    FLAG("normalize", "Take the rows as counts or weights"),
    OPTION(TEXT, "from", "chain|matrix|edges|mtx", "Settle the file's format"),
    {0},
};

bool reading_options(const Arguments *arguments, const char *encoding, ReadOptions *options,
                     GError **error)
{
    *options = (ReadOptions){.encoding = arguments_have(arguments, "encoding")
                                             ? arguments_text(arguments, "encoding")
                                             : encoding,
                             .transpose = arguments_have(arguments, "transpose"),
                             .normalize = arguments_have(arguments, "normalize")};
    return read_format_named(arguments_text(arguments, "from"), &options->format, error);
}

Draft *reading_apply(const Arguments *arguments, const Draft *open, GError **error)
{
    /* The first two work on the numbers alone. */
    for (const Parameter *each = reading_parameters + 2; each->name; each++)
        if (arguments_have(arguments, each->name))
            return fail_null(error, ERROR_USAGE,
                             "--%s is for reading a file. Name one first, or use it with :open.",
                             each->name);
    Draft *draft = draft_copy(open);
    if (arguments_have(arguments, "transpose"))
        draft_transpose(draft);
    if (arguments_have(arguments, "normalize"))
        draft_normalize(draft);
    return draft;
}
