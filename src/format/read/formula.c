#include "format/read/formula.h"

#include <math.h>
#include <string.h>

#define MAX_FORMULA_BYTES 200u

/* Each letter stands for an arbitrary number of its own. Whatever is no formula comes out as NaN.
 */
typedef struct {
    const char *at;
    unsigned letters, operators;
} Evaluation;

static double sum_of_terms(Evaluation *evaluation);

static bool take(Evaluation *evaluation, const char *sign)
{
    evaluation->at += strspn(evaluation->at, " $");
    if (!g_str_has_prefix(evaluation->at, sign))
        return false;
    evaluation->at += strlen(sign);
    evaluation->operators++;
    return true;
}

static bool take_minus(Evaluation *evaluation)
{
    return take(evaluation, "-") || take(evaluation, "−") || take(evaluation, "–");
}

static bool opens_letter(const char *at)
{
    return *at == '\\' || g_unichar_isalpha(g_utf8_get_char(at));
}

// NOLINTBEGIN(misc-no-recursion): the depth is bounded by MAX_FORMULA_BYTES
static double atom(Evaluation *evaluation)
{
    if (take(evaluation, "(")) {
        double inside = sum_of_terms(evaluation);
        return take(evaluation, ")") ? inside : nan("");
    }
    const char *first = evaluation->at, *end = first + strspn(first, "0123456789.");
    double value = nan("");
    if (end > first) {
        evaluation->at = end;
        return number_parse(first, (size_t)(end - first), &value, NULL) ? value : nan("");
    }
    while (opens_letter(end) || g_ascii_isdigit(*end) || *end == '_')
        end = g_utf8_next_char(end);
    g_autofree char *letter = g_strndup(first, (size_t)(end - first));
    evaluation->at = end;
    evaluation->letters++;
    return *letter ? 0.1 + 0.1 * fabs(sin(g_str_hash(letter))) : nan("");
}

static double power(Evaluation *evaluation)
{
    double base = atom(evaluation);
    return take(evaluation, "^") ? pow(base, power(evaluation)) : base;
}

static double product(Evaluation *evaluation)
{
    for (double value = power(evaluation);;) {
        const char *next = evaluation->at;
        if (take(evaluation, "/"))
            value /= power(evaluation);
        else if (take(evaluation, "*") || *next == '(' || (opens_letter(next) && next[-1] != ' '))
            value *= power(evaluation);
        else
            return value;
    }
}

static double sum_of_terms(Evaluation *evaluation)
{
    for (double value = take_minus(evaluation) ? -product(evaluation) : product(evaluation);;) {
        if (take(evaluation, "+"))
            value += product(evaluation);
        else if (take_minus(evaluation))
            value -= product(evaluation);
        else
            return value;
    }
}
// NOLINTEND(misc-no-recursion)

static double evaluate(const char *text, Evaluation *evaluation)
{
    double value = 0;
    size_t length = strlen(text);
    if (cell_is_void(text, length) || number_parse(text, length, &value, NULL))
        return value;
    if (length > MAX_FORMULA_BYTES || !g_utf8_validate(text, -1, NULL))
        return nan("");
    evaluation->at = text;
    value = sum_of_terms(evaluation);
    return *evaluation->at ? nan("") : value;
}

bool formula_is_compound(const char *text)
{
    Evaluation evaluation = {0};
    return !names_are_alike(text, "n/a") && !isnan(evaluate(text, &evaluation)) &&
           evaluation.operators > 0;
}

bool formula_is_letter(const char *text)
{
    return g_utf8_validate(text, -1, NULL) &&
           g_regex_match_simple("^(?:\\d*\\pL[_\\d]*|\\\\(?![lcvd]?dots)[a-z]+)$", text, 0, 0);
}

/* Whether the cells from `first` on sum to 1 or 0, or have a star to make them. */
static bool sums_identically(const SampleRow *row, size_t first, Evaluation *evaluation)
{
    double sum = 0;
    bool starred = false;
    for (size_t i = first; i < row->extent; i++) {
        starred |= g_str_equal(row->cell[i], "*");
        sum += g_str_equal(row->cell[i], "*") ? 0 : evaluate(row->cell[i], evaluation);
    }
    return row->extent > first + 1 &&
           (starred ? !isnan(sum) : fabs(sum) < 1e-12 || fabs(sum - 1) < 1e-12);
}

bool formulas_fit(const Sample *sample)
{
    for (size_t named = 0; named <= 1; named++) {
        size_t width = sample->row[sample->count - 1].extent - named;
        size_t rows = 0;
        unsigned letters = 0;
        for (; rows < MIN(sample->count, width); rows++) {
            Evaluation evaluation = {0};
            if (!sums_identically(&sample->row[sample->count - 1 - rows], named, &evaluation))
                break;
            letters += evaluation.letters;
        }
        if (letters > 0 && rows >= MAX(MIN(width, sample->count - 1), 2))
            return true;
    }
    return false;
}

bool formula_refuse(const char *text, GError **error)
{
    return fail(error, ERROR_INPUT,
                "%s%s%s, and a matrix of formulas is not solved; put a number in each cell.",
                text ? "\"" : "The cells are formulas", text ? text : "",
                text ? "\" is a formula" : "");
}
