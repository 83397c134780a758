#include "cli/matrix_input.h"

NamedMatrix *matrix_input(const Invocation *invocation, size_t argument, GError **error)
{
    ReadOptions options = {0};
    if (!chain_input_read_options(invocation, &options, error))
        return NULL;
    return read_matrix(invocation->arguments[argument], &options, invocation->arithmetic, error);
}

void matrix_output(const Invocation *invocation, const Matrix *matrix, const NamedMatrix *left,
                   const NamedMatrix *right)
{
    const char *const *rows = (const char *const *)left->row_names;
    const char *const *columns = (const char *const *)right->column_names;
    if (rows)
        report_names(invocation->report, "rows", NULL, rows, matrix->rows);
    if (columns)
        report_names(invocation->report, "columns", NULL, columns, matrix->columns);
    report_matrix(invocation->report, "matrix", "", matrix, rows, columns);
}
