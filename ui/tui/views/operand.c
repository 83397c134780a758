#include "tui/views/operand.h"

#include "format/read.h"
#include "tui/app.h"

#include <string.h>

static const char *operand_end(const char *at)
{
    if (*at == '"' || *at == '\'') {
        const char *closing = strchr(at + 1, *at);
        return closing ? closing + 1 : at + strlen(at);
    }
    if (*at != '[' && *at != '(')
        return at + strcspn(at, " ");
    int depth = 0;
    do {
        depth += (*at == '[' || *at == '(') - (*at == ']' || *at == ')');
    } while (*++at && depth > 0);
    return at;
}

GStrv operands_split(const char *text)
{
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    for (const char *at = text; *(at += strspn(at, " *^"));) {
        if (g_str_has_prefix(at, "·") || g_str_has_prefix(at, "×")) {
            at = g_utf8_next_char(at);
            continue;
        }
        const char *end = operand_end(at);
        g_autofree char *operand = g_strndup(at, (size_t)(end - at));
        g_strv_builder_add(operands, operand);
        at = end;
    }
    return g_strv_builder_end(operands);
}

static Matrix *chain_operand(const Draft *open, bool start, GError **error)
{
    g_autoptr(Chain) chain = draft_build(open, NULL, error);
    const fmpq *fractions;
    if (!chain || !chain_choose_fractions(chain, ARITHMETIC_AUTO, &fractions, error))
        return NULL;
    if (!start)
        return chain_to_matrix(chain, fractions, error);
    Matrix row = {1, chain->size, chain_parse_start(chain, NULL, error)};
    return row.cells ? g_memdup2(&row, sizeof row) : NULL;
}

Matrix *operand_read(const char *operand, const Draft *open, const char *encoding, GError **error)
{
    if (g_str_equal(operand, "A") || g_str_equal(operand, "x"))
        return chain_operand(open, *operand == 'x', error);
    g_autoptr(NamedMatrix) named = NULL;
    if (*operand == '[' || *operand == '(') {
        g_autofree char *typed = g_strdelimit(g_strdelimit(g_strdup(operand), "(", '['), ")", ']');
        named = read_matrix_text(typed, strlen(typed), operand, NULL, ARITHMETIC_AUTO, error);
    } else {
        g_autofree char *path = typed_source(operand);
        named = read_matrix(path, &(ReadOptions){.encoding = encoding}, ARITHMETIC_AUTO, error);
    }
    return named ? g_steal_pointer(&named->matrix) : NULL;
}
