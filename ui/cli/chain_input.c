#include "cli/chain_input.h"

#include "base/memory.h"

static char *from, *start;
static gboolean transpose, normalize;

const GOptionEntry chain_input_options[] = {
    OPTION_TEXT("from", 0, &from, "FORMAT", "Read the file as chain, matrix, edges or mtx"),
    OPTION_FLAG("transpose", 0, &transpose, "Take the columns as the rows"),
    OPTION_FLAG("normalize", 0, &normalize, "Take the rows as counts or weights"),
    G_OPTION_ENTRY_NULL,
};

const GOptionEntry chain_start_options[] = {
    OPTION_TEXT("start", 0, &start, "S", "A state, a list of probabilities, or uniform"),
    G_OPTION_ENTRY_NULL,
};

bool chain_input_read_options(const Invocation *invocation, ReadOptions *options, GError **error)
{
    *options = (ReadOptions){
        .encoding = invocation->encoding, .transpose = transpose, .normalize = normalize};
    return read_format_named(from, &options->format, error);
}

Chain *chain_input_chain(const Invocation *invocation, GError **error)
{
    ReadOptions options;
    if (!chain_input_read_options(invocation, &options, error))
        return NULL;
    memory_reuse_freed();
    return read_chain(invocation->arguments[0], &options, invocation->progress, error);
}

static Draft *input_draft(const Invocation *invocation, bool raw, GError **error)
{
    ReadOptions options;
    if (!chain_input_read_options(invocation, &options, error))
        return NULL;
    options.raw = raw;
    memory_reuse_freed();
    return read_draft(invocation->arguments[0], &options, invocation->progress, error);
}

Draft *chain_input_draft(const Invocation *invocation, GError **error)
{
    return input_draft(invocation, false, error);
}

Draft *chain_input_weights(const Invocation *invocation, GError **error)
{
    return input_draft(invocation, true, error);
}

Values *chain_input_start(const Chain *chain, GError **error)
{
    Values *values = chain_parse_start(chain, start, error);
    if (!values)
        g_prefix_error(error, "--start: ");
    return values;
}

static bool report_as_json(const Invocation *invocation, const Draft *draft, GError **error)
{
    g_autoptr(Chain) chain = draft_build(draft, invocation->progress, error);
    const fmpq *fractions;
    if (!chain || !chain_choose_fractions(chain, invocation->arithmetic, &fractions, error))
        return false;
    g_autoptr(Matrix) matrix = chain_to_matrix(chain, fractions, error);
    if (!matrix)
        return false;
    g_autoptr(Values) first = chain_parse_start(chain, NULL, NULL);
    report_names(invocation->report, "states", NULL, chain->names, chain->size);
    report_begin_columns(invocation->report, NULL, chain->names, chain->size);
    report_column(invocation->report, "start", NULL, first);
    report_end(invocation->report);
    report_matrix(invocation->report, "matrix", NULL, matrix, NULL, NULL);
    return true;
}

bool chain_output_as(const Invocation *invocation, const Draft *draft, ExportFormat format,
                     GError **error)
{
    if (invocation->json)
        return report_as_json(invocation, draft, error);
    if (invocation->arithmetic == ARITHMETIC_EXACT && !draft_is_exact(draft))
        return fail(error, ERROR_LIMIT,
                    "This chain is too large for fractions; leave out --exact.");
    NumberStyle style =
        invocation->arithmetic == ARITHMETIC_EXACT ? NUMBERS_FRACTIONS : NUMBERS_DECIMAL;
    g_autoptr(GString) text = export_styled(draft, format, style, error);
    if (text)
        report_document(invocation->report, text->str, text->len);
    return text != NULL;
}

bool chain_output(const Invocation *invocation, const Draft *draft, GError **error)
{
    return chain_output_as(invocation, draft, export_format_of_path(invocation->output_path),
                           error);
}
