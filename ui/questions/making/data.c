#include "questions/making/data.h"

#include "format/read_sequences.h"

const Parameter data_parameters[] = {
    FLAG("letters", "Take each character as a symbol"),
    FLAG("join", "Take all the lines as one sequence"),
    OPTION(TEXT, "column", "NAME", "Fit this column of a table"),
    OPTION(TEXT, "by", "NAME", "A sequence for each value of this column"),
    OPTION(TEXT, "bins", "N", "Put numbers in N equally full bins"),
    OPTION(TEXT, "cuts", "A,B...", "Put numbers in bins that meet here"),
    FLAG("changes", "Turn numbers into up, flat and down"),
    OPTION(TEXT, "flat", "X[%]", "The largest change that is flat (0)"),
    {0},
};

const Sequences *data_read(Inquiry *inquiry, GError **error)
{
    const Arguments *given = inquiry->arguments;
    SequenceOptions options = {
        (char *)arguments_text(given, "column"), (char *)arguments_text(given, "by"),
        (char *)arguments_text(given, "bins"),   (char *)arguments_text(given, "cuts"),
        arguments_have(given, "changes"),        (char *)arguments_text(given, "flat"),
        arguments_have(given, "letters"),        arguments_have(given, "join")};
    return KEEP(read_sequences(inquiry_source(inquiry, inquiry->operands[0]), inquiry->encoding,
                               &options, inquiry->progress, error),
                sequences_free);
}
