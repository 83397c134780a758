#include "questions/cipher/solution.h"

#include "cipher/kinds/vigenere.h"

#define BETWEEN_WORDS " \t\n.,;:!?\"()"
#define RIVAL_WORDS 8 /* that a notice shows */

static const char *const doubts[] = {
    [DOUBT_TOO_SHORT] = "too short", [DOUBT_RANDOM] = "random",
    [DOUBT_VIGENERE] = "vigenere",   [DOUBT_TRANSPOSITION] = "transposition",
    [DOUBT_FOREIGN] = "unreadable",
};

static void report_key(Report *report, const Decipherment *solution)
{
    const GeneralKey *key = &solution->general;
    guint count = key->kind == &vigenere_kind ? 0 : solution->message->symbol_count;
    report_begin_object(report, "key", NULL);
    for (guint symbol = 0; symbol < count; symbol++) {
        char letter[8] = {0};
        g_unichar_to_utf8(language_alphabet(solution->language)->character[key->meaning[symbol]],
                          letter);
        report_text(report, solution->message->name[symbol], NULL, letter);
    }
    report_end(report);
}

static void report_optional(Report *report, const char *key, const char *text)
{
    if (text)
        report_text(report, key, NULL, text);
    else
        report_null(report, key, NULL);
}

static void report_json(Report *report, const Decipherment *solution)
{
    report_text(report, "plaintext", NULL, solution->plaintext);
    report_key(report, solution);
    report_text(report, "language", NULL, language_code(solution->language));
    report_real(report, "log_score", NULL, solution->log_score);
    report_count(report, "evaluations", NULL, solution->evaluations);
    report_flag(report, "confident", NULL, solution->doubt == DOUBT_NONE);
    report_optional(report, "doubt", doubts[solution->doubt]);
    report_optional(report, "reason", solution->reason);
    report_text(report, "layout", NULL, message_layout_name(solution->message));
    report_optional(report, "code", solution->message->code);

    const GeneralKey *key = &solution->general;
    g_autofree char *key_text = key->kind->format ? key->kind->format(key, solution->language)
                                                  : g_strdup(solution->keyword);
    report_text(report, "kind", NULL, key->kind->name);
    report_flag(report, "reversed", NULL, key->reversed);
    report_optional(report, "key_text", key_text);
    report_optional(report, "key_name", solution->key_name);
    report_begin_list(report, "unsettled", NULL);
    for (guint symbol = 0; symbol < solution->key.symbols; symbol++)
        if (solution->unsettled >> symbol & 1)
            report_text(report, "", NULL, solution->message->name[symbol]);
    report_end(report);
    report_begin_list(report, "rivals", NULL);
    for (const Rival *rival = solution->rivals; rival < solution->rivals + solution->rival_count;
         rival++) {
        report_begin_object(report, "", NULL);
        report_text(report, "plaintext", NULL, rival->plaintext);
        report_real(report, "probability", NULL, rival->probability);
        report_end(report);
    }
    report_end(report);
}

/* The words of a rival that the plaintext does not have. The caller frees them. */
static char *other_words(const char *plaintext, const char *rival)
{
    g_auto(GStrv) ours = g_strsplit_set(plaintext, BETWEEN_WORDS, -1);
    g_auto(GStrv) theirs = g_strsplit_set(rival, BETWEEN_WORDS, -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **word = ours; *word; word++)
        g_hash_table_add(seen, *word);
    GString *out = g_string_new(NULL);
    guint count = 0;
    for (char **word = theirs; *word && count <= RIVAL_WORDS; word++)
        if (**word && g_hash_table_add(seen, *word))
            g_string_append_printf(out, "%s%s", out->len ? ", " : "",
                                   count++ < RIVAL_WORDS ? *word : "...");
    return g_string_free(out, FALSE);
}

static void tell_alternatives(Progress *progress, const Decipherment *solution)
{
    g_autoptr(GString) marks = g_string_new(NULL);
    for (guint symbol = 0; symbol < solution->key.symbols; symbol++)
        if (solution->unsettled >> symbol & 1)
            g_string_append_printf(
                marks, " %s=%s?", solution->message->name[symbol],
                alphabet_name(language_alphabet(solution->language), solution->key.plain[symbol])
                    .text);
    if (marks->len > 0)
        progress_notice(progress, "The message does not settle these letters:%s", marks->str);
    for (guint i = 0; i < solution->rival_count; i++) {
        const Rival *rival = &solution->rivals[i];
        g_autofree char *words = other_words(solution->plaintext, rival->plaintext);
        if (rival->probability >= 0.01 && *words)
            progress_notice(progress, "A rival reading (%.0f %%) has: %s%s",
                            100 * rival->probability, words,
                            g_str_has_suffix(words, ".") ? "" : ".");
    }
}

void solution_output(Inquiry *inquiry, const Decipherment *solution, const char *place)
{
    const char *opening = place ? place : "";
    if (solution->message->code)
        progress_notice(inquiry->progress, "%sThe message is written in %s.", opening,
                        solution->message->code);
    if (solution->doubt != DOUBT_NONE)
        progress_notice(inquiry->progress, "%sThe reading is not confident: %s.", opening,
                        solution->reason);
    if (inquiry->form == FORM_JSON) {
        report_json(inquiry->report, solution);
        return;
    }
    report_document(inquiry->report, solution->plaintext, strlen(solution->plaintext));
    report_document(inquiry->report, "\n", 1);
    if (solution->key_name)
        progress_notice(inquiry->progress, "%sThe key %s %s.", opening,
                        solution->doubt == DOUBT_NONE ? "is" : "may be", solution->key_name);
    if (!place && solution->doubt <= DOUBT_TOO_SHORT)
        tell_alternatives(inquiry->progress, solution);
}

void solution_output_unread(Report *report, const char *line, const GError *error)
{
    report_document(report, line, strlen(line));
    report_document(report, "\n", 1);
    report_text(report, "plaintext", NULL, line);
    report_begin_object(report, "key", NULL);
    report_end(report);
    report_null(report, "language", NULL);
    report_real(report, "log_score", NULL, 0);
    report_count(report, "evaluations", NULL, 0);
    report_flag(report, "confident", NULL, false);
    if (error)
        report_text(report, "error", NULL, error->message);
}
