#include "format/sheet.h"

/* The cells with a bar after each, a row a line; a quoted cell is marked with an apostrophe. */
static void assert_cut(const char *text, const char *expected)
{
    g_autoptr(Sheet) sheet = sheet_new(text, strlen(text));
    g_autoptr(GString) cells = g_string_new(NULL);
    for (SheetRow row; sheet_next(sheet, &row, NULL) && row.count > 0;) {
        for (const Field *field = row.fields; field < row.fields + row.count; field++)
            g_string_append_printf(cells, "%s%.*s|", field->quoted ? "'" : "", (int)field->length,
                                   field->text);
        g_string_append_c(cells, '\n');
    }
    g_assert_cmpstr(cells->str, ==, expected);
}

static void test_data_has_no_comments(void)
{
    assert_cut("id,w\n#1,a\n#N/A,b\n3 # c,d\n% e,f\n", "id|w|\n#1|a|\n#N/A|b|\n3 # c|d|\n% e|f|\n");
    assert_cut("id w\n#1 a\n2 #b\n\"3\" #c\n", "id|w|\n#1|a|\n2|#b|\n'3|#c|\n");
}

static void test_quotes(void)
{
    assert_cut("\"a\",\"b,c\", d ,\"\"\n\"e\"\"f\",\"g\nh\",5,\n",
               "'a|'b,c|d|'|\n'e\"f|'g\nh|5||\n");
    assert_cut("a, \"b,c\"\n\"d\",", "a|'b,c|\n'd||\n");
}

static void test_commas_among_blanks(void)
{
    assert_cut("2024-01-01 09:00:00,18.5\n2024-01-01 10:00,19\n",
               "2024-01-01 09:00:00|18.5|\n2024-01-01 10:00|19|\n");
    assert_cut("date,heat\n5 May 2024,18\n6 May 2024,19\n",
               "date|heat|\n5 May 2024|18|\n6 May 2024|19|\n");
    assert_cut("day heat\n1 18,5\n2 19,5\n", "day|heat|\n1|18,5|\n2|19,5|\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sheet/data-has-no-comments", test_data_has_no_comments);
    g_test_add_func("/sheet/quotes", test_quotes);
    g_test_add_func("/sheet/commas-among-blanks", test_commas_among_blanks);
    return g_test_run();
}
