/* What a subcommand is, and what it is handed. */
#pragma once

#include "base/progress.h"
#include "base/values.h"
#include "cli/report.h"
#include "options/rows.h"

typedef struct {
    /* The words after the options. --example NAME stands first among them, as a path. */
    const char *const *arguments;
    size_t argument_count;

    const char *encoding;    /* --encoding, or NULL */
    const char *output_path; /* -o, or NULL */
    Arithmetic arithmetic;   /* --exact, --float */
    guint64 seed;            /* --seed, else a fresh one */
    bool seed_given;
    bool json;
    Progress *progress; /* shown as a bar; its notices go to standard error */
    Report *report;
} Invocation;

/* The shared options that a subcommand takes, besides --help, --json, --encoding and -o. */
typedef enum {
    TAKES_EXAMPLE = 1 << 0,
    TAKES_ARITHMETIC = 1 << 1,
    TAKES_SEED = 1 << 2,
    WRITES_OUTPUT_ITSELF = 1 << 3, /* -o names a file for run() to write; the report is printed */
} SubcommandFlags;

typedef struct {
    const char *name;
    const char *arguments;   /* "FILE PATH..." */
    const char *summary;     /* one line, for the list of commands */
    const char *description; /* the end of its --help: details and an example */
    size_t min_arguments, max_arguments;
    SubcommandFlags flags;
    const GOptionEntry *options[4]; /* its own, and sets that it shares with others */
    bool (*run)(const Invocation *invocation, GError **error);
} Subcommand;

#define ANY_NUMBER SIZE_MAX

/* Parses the options of `argv`, which starts at the subcommand's name, and runs it. */
bool subcommand_run(const Subcommand *subcommand, char **argv, GError **error);

/* Parses `argv` and gives the words that are not options, after the first. The caller frees them.
 */
GStrv parse_options(GOptionContext *context, char **argv, GError **error);
