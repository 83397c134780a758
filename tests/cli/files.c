#include "support/run.h"
#include "support/scratch.h"

#include <stdbool.h>

static void assert_prints(const char *input, const char *arguments, const char *expected)
{
    g_autoptr(Run) run = run_markovlab(input, "%s", arguments);
    g_assert_cmpstr(run->err, ==, "");
    g_assert_cmpstr(run->out, ==, expected);
}

static void test_rounded_rows(void)
{
    g_autoptr(Run) run = run_markovlab(
        "0.333333 0.333333 0.333333\n0.333333 0.333333 0.333333\n0.333333 0.333333 0.333333\n",
        "stationary - --json --exact");
    assert_member(run, "stationary", "[[\"1/3\",\"1/3\",\"1/3\"]]");
    assert_contains(run->err, "rescaled");
}

static void test_columns_that_sum_to_one(void)
{
    g_autoptr(Run) refused = run_markovlab("0.5 0\n0.5 1\n", "stationary -");
    assert_refused(refused, 1, "--transpose");
    g_autoptr(Run) run = run_markovlab("0.5 0\n0.5 1\n", "stationary - --transpose --json --exact");
    assert_member(run, "stationary", "[[\"0\",\"1\"]]");
}

static void test_matching_by_name(void)
{
    g_autoptr(Run) run =
        run_markovlab(",rain,sun\nsun,.1,.9\nrain,.5,.5\n", "stationary - --json --exact");
    assert_member(run, "states", "[\"rain\",\"sun\"]");
    assert_member(run, "stationary", "[[\"1/6\",\"5/6\"]]");
}

static void test_wrong_sum(void)
{
    const char *path = scratch_file("counts.csv", ",a,b\na,1/2,1/2\nb,1/4,1\n");
    g_autoptr(Run) refused = run_markovlab(NULL, "stationary %s", path);
    assert_refused(refused, 1, "counts.csv: Row \"b\" sums to 1.25");
    g_autoptr(Run) run = run_markovlab(NULL, "export %s --normalize --json --exact", path);
    assert_member(run, "matrix", "[[\"1/2\",\"1/2\"],[\"1/5\",\"4/5\"]]");
}

static void test_encodings(void)
{
    assert_prints("\xef\xbb\xbf,ø\nø,1\n", "export - --to csv", ",ø\nø,1\n");
    const char *latin = "a,a,0\na,\xf8,1\n\xf8,\xf8,1\n";
    assert_prints(latin, "export - --to csv --encoding latin1", ",a,ø\na,0,1\nø,0,1\n");
    g_autoptr(Run) run = run_markovlab(latin, "export -");
    assert_refused(run, 1, ":2:");
    assert_refused(run, 1, "--encoding");
}

/* Runs "COMMAND FILE OPTIONS --json --exact" on a file of tests/data/faults. */
static Run *run_on_fault(const char *command, const char *file, const char *options)
{
    return run_markovlab(NULL, "%s %s/%s %s --json --exact", command, fixture_path("faults"), file,
                         options);
}

static void test_published_files(void)
{
    static const char *const cases[][5] = {
        {"step", "unknown-weight.csv", "--weight estimate", "distribution", "[\"1/10\",\"9/10\"]"},
        {"step", "arms.csv", "--normalize --add-up", "distribution", "[\"17/20\",\"3/20\"]"},
        {"step", "thousands-edges.csv", "--normalize", "distribution", "[\"1/5\",\"4/5\"]"},
        {"step", "ratings.csv", "", "distribution", "[\"22/25\",\"3/50\",\"1/100\",\"1/20\"]"},
        {"step", "per-cent.csv", "", "distribution", "[\"93/100\",\"3/50\",\"1/100\"]"},
        {"step", "dict.json", "", "distribution", "[\"9/10\",\"1/10\"]"},
        {"rank", "gephi.csv", "", "rank", "[\"19/74\",\"18/37\",\"19/74\"]"},
        {"rank", "header-as-edge.csv", "--header", "states", "[\"a\",\"b\",\"c\"]"},
        {"rank", "count-line.txt", "", "states", "[\"0\",\"1\",\"2\"]"},
        {"rank", "columns.csv", "--transpose -d 1", "rank",
         "[\"12/31\",\"4/31\",\"9/31\",\"6/31\"]"},
        {"multiply", "pandas-header.csv", "'[1; 0]'", "matrix", "[[\"9/10\"],[\"1/2\"]]"},
        {"power", "pandas-header.csv", "1", "matrix", "[[\"9/10\",\"1/10\"],[\"1/2\",\"1/2\"]]"},
        {"multiply", "per-cent.csv", "'[1; 0; 0]'", "matrix", "[[\"93\"],[\"5\"],[\"0\"]]"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Run) run = run_on_fault(cases[i][0], cases[i][1], cases[i][2]);
        assert_member(run, cases[i][3], cases[i][4]);
    }
    static const char *const refusals[][4] = {
        {"step", "unknown-weight.csv", "", "--weight estimate"},
        {"step", "arms.csv", "--normalize", "\"arm\""},
        {"rank", "header-as-edge.csv", "", "--header"},
        {"rank", "columns.csv", "", "--transpose"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(Run) run = run_on_fault(refusals[i][0], refusals[i][1], refusals[i][2]);
        assert_refused(run, 1, refusals[i][3]);
    }
}

static void test_brackets_in_place_of_a_file(void)
{
    g_autoptr(Run) chain = run_markovlab(NULL, "stationary '[* .1; .5 ?]' --json --exact");
    assert_member(chain, "stationary", "[[\"5/6\",\"1/6\"]]");
    g_autoptr(Run) tall =
        run_markovlab(NULL, "multiply '[0 1; .9 .1; .5 .5]' '[1; 0]' --json --exact");
    assert_member(tall, "matrix", "[[\"0\"],[\"9/10\"],[\"1/2\"]]");
    g_autoptr(Run) doubt =
        run_markovlab("1 2 3 4\n1 1 1 1\n2 2 2 2\n3 3 3 3\n4 4 4 4\n", "multiply - '[1; 0; 0; 0]'");
    assert_refused(doubt, 1, "--no-header");
}

static void test_own_json_comes_back(void)
{
    for (int exact = 0; exact <= 1; exact++) {
        g_autofree char *command = g_strdup_printf(
            "markovlab export --example city --json %s | markovlab step - --json --exact",
            exact ? "--exact" : "");
        g_autoptr(Run) run = run_shell(NULL, command);
        assert_member(run, "states", "[\"centre\",\"suburbs\"]");
        assert_member(run, "distribution", "[\"37/125\",\"88/125\"]");
    }
}

static void test_packed_files(void)
{
    g_autoptr(Run) joined =
        run_shell(NULL, "(echo a,b | gzip; echo b,a | gzip) | markovlab export - --to csv");
    g_assert_cmpstr(joined->out, ==, ",a,b\na,0,1\nb,1,0\n");
    g_autoptr(Run) cut = run_shell(NULL, "seq 1000 | gzip | head -c 200 | markovlab step -");
    assert_refused(cut, 1, "cut short");
    g_autoptr(Run) xlsx = run_markovlab("PK\3\4\x14\"", "step -");
    assert_refused(xlsx, 1, "workbook");
    g_autoptr(Run) xls = run_markovlab("\xd0\xcf\x11\xe0\xa1\xb1", "step -");
    assert_refused(xls, 1, ".xls workbook");
}

static void test_exports(void)
{
    const char *chain = "=a -> =a *\n=a -> b_1 1/3\nb_1 -> =a 100%\n";
    assert_prints(chain, "export - --to csv --exact", ",'=a,b_1\n'=a,2/3,1/3\nb_1,1,0\n");
    assert_prints(chain, "export - --to tsv --exact", "\t'=a\tb_1\n'=a\t2/3\t1/3\nb_1\t1\t0\n");
    assert_prints(chain, "export - --to mtx",
                  "%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 0.6666666666666666\n1 "
                  "2 0.3333333333333333\n2 1 1\n");
    g_autoptr(Run) latex = run_markovlab(chain, "export - -o %s", scratch_path("out.tex"));
    g_assert_cmpint(latex->status, ==, 0);
    g_autofree char *text = read_whole(scratch_path("out.tex"));
    assert_contains(text,
                    "\\mbox{=a} & \\frac{2}{3} & \\frac{1}{3} \\cr\n  \\mbox{b\\_1} & 100\\% & 0");
    assert_prints(text, "export - --to csv --exact", ",'=a,b_1\n'=a,2/3,1/3\nb_1,1,0\n");
    g_autoptr(Run) unknown = run_markovlab(chain, "export - --to pdf");
    assert_refused(unknown, 2, "tikz");
}

#define ODD_CHAIN                                                                                  \
    "title <a> & \"b\" 5% \\\n"                                                                    \
    "start node 1\nnode -> <b>&amp; 8%\nnode -> \"back\\\\N\\\\\" *\n"                             \
    "<b>&amp; -> \"say \\\"hi\\\"\" 1\n\"back\\\\N\\\\\" -> $x_1^{#}~ 1\n"                         \
    "\"say \\\"hi\\\"\" -> node 1\n$x_1^{#}~ -> $x_1^{#}~ 1\n"

/* The command prints the text of a picture of the odd chain. */
static void assert_shows_odd_names(const char *command)
{
    g_autoptr(Run) run = run_shell(ODD_CHAIN, command);
    g_assert_cmpint(run->status, ==, 0);
    static const char *const texts[] = {"<a> & \"b\" 5% \\", "node",      "<b>&amp;", "back\\N\\",
                                        "say \"hi\"",        "$x_1^{#}~", "8%"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_contains(run->out, texts[i]);
}

static void test_xmllint_reads_svg(void)
{
    if (is_installed("xmllint"))
        assert_shows_odd_names(
            "markovlab export - --to svg | xmllint --nonet --xpath 'string(/)' -");
}

static void test_graphviz_reads_dot(void)
{
    if (is_installed("dot") && is_installed("xmllint"))
        assert_shows_odd_names(
            "markovlab export - --to dot | dot -Tsvg | xmllint --nonet --xpath 'string(/)' -");
}

/* A name in each of many scripts, with blocks of a few of them whole. */
static char *foreign_chain(void)
{
    static const char *const names[] = {"α",     "«ð»",  "Москва", "晴れ 🌧", "e\u0301x\u0302",
                                        "Việt",  "שלום", "x₁≤ﬁ",   "a\\nb\x7f",   "\u200bb\u00a0",
                                        "U+0041"};
    static const gunichar blocks[][2] = {{0xa0, 0x250}, {0x370, 0x460}, {0x2000, 0x2300}};
    GString *chain = g_string_new(ODD_CHAIN);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_string_append_printf(chain, "\"%s\" -> node 1\n", names[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        for (gunichar first = blocks[i][0]; first < blocks[i][1]; first += 64) {
            g_string_append_c(chain, '"');
            for (gunichar character = first; character < first + 64; character++)
                g_string_append_unichar(chain, character);
            g_string_append(chain, "\" -> node 1\n");
        }
    return g_string_free(chain, FALSE);
}

static void test_latex_gives_the_names_back(void)
{
    g_autofree char *chain = foreign_chain();
    g_autoptr(Run) direct = run_markovlab(chain, "export - --to csv");
    g_autoptr(Run) by_latex =
        run_markovlab(chain, "export - --to latex | markovlab export - --to csv");
    assert_contains(direct->out, "Москва");
    g_assert_cmpstr(by_latex->out, ==, direct->out);
}

static void test_latex_sets_matrix_and_picture(void)
{
    if (!is_installed("pdflatex"))
        return;
    g_autoptr(Run) package = run_shell(NULL, "kpsewhich tikz.sty");
    if (package->status != 0) {
        g_test_skip("TikZ is not installed");
        return;
    }
    g_autofree char *chain = foreign_chain();
    scratch_file("odd.chain", chain);
    scratch_file("page.tex", "\\documentclass{article}\\usepackage{tikz}\\begin{document}\n"
                             "\\input{matrix}\\input{odd.tikz}\\end{document}\n");
    g_autoptr(Run) run = run_shell(
        NULL,
        "markovlab export odd.chain -o matrix.tex && markovlab export odd.chain -o odd.tikz && "
        "pdflatex -draftmode -halt-on-error -interaction=nonstopmode page.tex");
    if (run->status != 0)
        g_error("%s%s", run->err, run->out);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/files/rounded-rows", test_rounded_rows);
    g_test_add_func("/files/columns-that-sum-to-one", test_columns_that_sum_to_one);
    g_test_add_func("/files/matching-by-name", test_matching_by_name);
    g_test_add_func("/files/wrong-sum", test_wrong_sum);
    g_test_add_func("/files/encodings", test_encodings);
    g_test_add_func("/files/published-files", test_published_files);
    g_test_add_func("/files/brackets-in-place-of-a-file", test_brackets_in_place_of_a_file);
    g_test_add_func("/files/own-json-comes-back", test_own_json_comes_back);
    g_test_add_func("/files/packed-files", test_packed_files);
    g_test_add_func("/files/exports", test_exports);
    g_test_add_func("/files/xmllint-reads-svg", test_xmllint_reads_svg);
    g_test_add_func("/files/graphviz-reads-dot", test_graphviz_reads_dot);
    g_test_add_func("/files/latex-sets-matrix-and-picture", test_latex_sets_matrix_and_picture);
    g_test_add_func("/files/latex-gives-the-names-back", test_latex_gives_the_names_back);
    return g_test_run();
}
