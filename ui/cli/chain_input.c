#include "cli/chain_input.h"

#include "base/memory.h"

static char *from, *start, *weight;
static gboolean transpose, normalize, header, no_header, undirected, add_up, add_states;

const GOptionEntry chain_input_options[] = {
    OPTION_TEXT("from", 0, &from, "FORMAT", "Read the file as chain, matrix, edges, mtx or json"),
    OPTION_FLAG("transpose", 0, &transpose, "Take the columns as the rows"),
    OPTION_FLAG("normalize", 0, &normalize, "Take the rows as counts or weights"),
    OPTION_FLAG("header", 0, &header, "The first line names the columns"),
    OPTION_FLAG("no-header", 0, &no_header, "The first line is data"),
    OPTION_TEXT("weight", 0, &weight, "COLUMN", "The edges' column of weights, or none"),
    OPTION_FLAG("undirected", 0, &undirected, "Each edge goes both ways"),
    OPTION_FLAG("add-up", 0, &add_up, "Pool edges that another column tells apart"),
    OPTION_FLAG("add-states", 0, &add_states, "Allow rows without columns, and the reverse"),
    G_OPTION_ENTRY_NULL,
};

const GOptionEntry chain_start_options[] = {
    OPTION_TEXT("start", 0, &start, "S", "A state, a list of probabilities, or uniform"),
    G_OPTION_ENTRY_NULL,
};

bool chain_input_read_options(const Invocation *invocation, ReadOptions *options, GError **error)
{
    if (header && no_header)
        return fail(error, ERROR_USAGE, "Give --header or --no-header, not both.");
    *options = (ReadOptions){.encoding = invocation->encoding,
                             .transpose = transpose,
                             .normalize = normalize,
                             .header = header      ? HEADER_YES
                                       : no_header ? HEADER_NO
                                                   : HEADER_AUTO,
                             .weight = weight,
                             .undirected = undirected,
                             .add_up = add_up,
                             .add_states = add_states};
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
