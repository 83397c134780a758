/* A matrix in brackets: [[1, 2], [3, 4]], array([[1 2] [3 4]]), P = [1 2; 3 4] or (1 2; 3 4). */
#include "format/read/readers.h"

#include <string.h>

#define MAX_DEPTH 2
#define MAX_PREAMBLE 4096u

#define COMMENT "(?:[#%][^\\n]*+)"
#define OPENING                                                                                    \
    "\\A(?:\\s|" COMMENT "|(?:import|from) [^\\n]*+)*+"                                            \
    "(?:[\\w.]++\\s*+(?:=|<-|:=)\\s*+)?(?:[\\w.]++\\(\\s*+)*+"                                     \
    "(?=[[({](?:[\\s[({]|" COMMENT ")*+(?:[-+.\\d]|[\\w.]+\\(|\\z))"
#define CLOSING "\\A(?:[\\s);,]|(?:dtype|shape)=[^\\n]*+|" COMMENT ")*+\\z"

typedef struct {
    const char *at;
    GString *csv;
    int depth;
    bool in_row;
} Scanner;

static void end_row(Scanner *scanner)
{
    if (scanner->in_row)
        g_string_append_c(scanner->csv, '\n');
    scanner->in_row = false;
}

/* Copies a number, which may be 1 / 3, np.float64(0.5) or Fraction(1, 3). */
static void copy_cell(Scanner *scanner)
{
    static const char stops[] = " \t\r\n,;[](){}#\"";
    if (scanner->in_row)
        g_string_append_c(scanner->csv, ',');
    scanner->in_row = true;
    const char *at = scanner->at;
    size_t length = MAX(strcspn(at, stops), 1);
    if (g_ascii_isalpha(*at) && at[length] == '(' &&
        (g_str_has_prefix(at, "np.float") || g_str_has_prefix(at, "np.int") ||
         g_str_has_prefix(at, "Fraction(") || g_str_has_prefix(at, "Rational("))) {
        for (at += length + 1; *at && *at != ')' && *at != '\n'; at++)
            g_string_append_c(scanner->csv, *at == ',' ? '/' : *at);
        scanner->at = at + (*at == ')');
        return;
    }
    g_string_append_len(scanner->csv, at, (gssize)length);
    at += length;
    const char *next = at + strspn(at, " ");
    if (*next == '/' || at[-1] == '/') {
        next += strspn(next, "/ ");
        g_string_append(scanner->csv, at[-1] == '/' ? "" : "/");
        at = next + strcspn(next, stops);
        g_string_append_len(scanner->csv, next, at - next);
    }
    scanner->at = at;
}

static bool scan(Scanner *scanner, GError **error)
{
    do {
        const char *at = scanner->at++;
        if (*at == '\0')
            return fail(error, ERROR_INPUT, "a bracket is not closed");
        if (*at == '[' || *at == '(' || *at == '{') {
            if (++scanner->depth > MAX_DEPTH)
                return fail(
                    error, ERROR_LIMIT,
                    "brackets are nested past the limit of two, which is all that a matrix needs");
            end_row(scanner);
        } else if (*at == ']' || *at == ')' || *at == '}') {
            scanner->depth--;
            end_row(scanner);
        } else if (*at == ';' || ((*at == '\n' || *at == '\r') && scanner->depth == 1)) {
            end_row(scanner);
        } else if (*at == '#' || *at == '%') {
            scanner->at += strcspn(scanner->at, "\r\n");
        } else if (*at == '.' && g_str_has_prefix(at, "...")) {
            scanner->at = at + 3 + strspn(at + 3, " \r");
            if (scanner->depth > 1 || *scanner->at++ != '\n')
                return fail(error, ERROR_INPUT,
                            "the \"...\" stands for numbers that were left out; save the whole "
                            "matrix, as numpy.savetxt does");
        } else if (*at != ',' && !g_ascii_isspace(*at)) {
            scanner->at = at;
            copy_cell(scanner);
        }
    } while (scanner->depth > 0);
    return true;
}

/* The first bracket, if only a name and a call such as "P = np.array(" come before it. */
static const char *find_opening(const Source *source)
{
    size_t length = MIN(source->length, MAX_PREAMBLE);
    if (!memchr(source->text, '[', length) && !memchr(source->text, '(', length) &&
        !memchr(source->text, '{', length))
        return NULL;
    g_autoptr(GRegex) opening = g_regex_new(OPENING, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end;
    if (!g_regex_match_full(opening, source->text, (gssize)length, 0, 0, &match, NULL))
        return NULL;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    return source->text + end;
}

bool brackets_rewrite(const Source *source, GString **csv, GError **error)
{
    const char *opening = find_opening(source);
    if (!opening)
        return true;
    g_autoptr(GString) rewritten = g_string_sized_new(source->length);
    Scanner scanner = {.at = opening, .csv = rewritten};
    if (!scan(&scanner, error))
        return source_blame(source, 0, error);
    if (g_regex_match_simple(CLOSING, scanner.at, G_REGEX_RAW, 0))
        *csv = g_steal_pointer(&rewritten);
    else if (strchr(rewritten->str, '\n') != strrchr(rewritten->str, '\n'))
        return source_fail(source, 0, error,
                           "there is more after the matrix's last bracket, and only the numbers "
                           "can be read; remove it");
    return true; /* a single row in brackets is a name, such as (0,1) */
}
