#include "format/data/data.h"
#include "format/data/time/stamp.h"

#include <string.h>

static Sequences *read_data(const char *text, SequenceOptions options)
{
    g_autoptr(GError) error = NULL;
    Sequences *data = read_sequences_text(text, strlen(text), &options, NULL, &error);
    g_assert_no_error(error);
    return data;
}

static void test_stamps(void)
{
    static const char *const pairs[][2] = {
        {"2024-01-05", "2024-01-05T00:00:00Z"},
        {"2024/1/5 9:30", "2024-01-05T09:30:00Z"},
        {"2024-01-05T09:30:15.25+01:30", "2024-01-05T08:00:15.25Z"},
        {"2024-01-05 09:30:15,125 UTC", "2024-01-05T09:30:15.125Z"},
        {"2024-01-05 24:00", "2024-01-06T00:00:00Z"},
        {"2024-07-05 12:00 EDT", "2024-07-05T16:00:00Z"},
        {"20240105", "2024-01-05T00:00:00Z"},
        {"20240105T093015Z", "2024-01-05T09:30:15Z"},
        {"20240105093015", "2024-01-05T09:30:15Z"},
        {"13/01/24", "2024-01-13T00:00:00Z"},
        {"13.01.2024, 12:05 am", "2024-01-13T00:05:00Z"},
        {"05-JAN-24", "2024-01-05T00:00:00Z"},
        {"05Jan2024", "2024-01-05T00:00:00Z"},
        {"Sept. 1st, 2024 at 9 p.m.", "2024-09-01T21:00:00Z"},
        {"22nd august 2024", "2024-08-22T00:00:00Z"},
        {"Fri, 05 Jan 2024 10:00:00 -0500", "2024-01-05T15:00:00Z"},
        {"Fri Jan  5 10:00:00 2024", "2024-01-05T10:00:00Z"},
        {"05/Jan/2024:10:00:00 +0100", "2024-01-05T09:00:00Z"},
        {"Jan 5 10:00:01", "2000-01-05T10:00:01Z"},
        {"2024-03", "2024-03-01T00:00:00Z"},
        {"2024M03", "2024-03-01T00:00:00Z"},
        {"March 2024", "2024-03-01T00:00:00Z"},
        {"Mar-24", "2024-03-01T00:00:00Z"},
        {"2024Q3", "2024-07-01T00:00:00Z"},
        {"Q4 2024", "2024-10-01T00:00:00Z"},
        {"2021-W01", "2021-01-04T00:00:00Z"},
        {"2020-W53", "2020-12-28T00:00:00Z"},
        {"12:30 PM", "1970-01-01T12:30:00Z"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        StampReader reader = stamp_reader(WAY_DAY_FIRST, NULL);
        Instant read = {0};
        g_autoptr(GDateTime) truth = g_date_time_new_from_iso8601(pairs[i][1], NULL);
        if (!stamp_read(&reader, pairs[i][0], &read) ||
            read.at != (double)g_date_time_to_unix(truth) ||
            read.nanos != 1000 * g_date_time_get_microsecond(truth))
            g_test_fail_printf("%s is read as %.0f", pairs[i][0], read.at);
    }
    static const char *const others[] = {
        "2023-02-29", "2024-13", "2024Q5",     "1.2.3",   "3:1", "Mayor",
        "13:00 PM",   "12345",   "2024",       "17",      "1.5", "20241",
        "10.0.0.1",   "123456",  "1704067200", "18.2024", "1-2"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (stamp_kind(others[i], NULL) > STAMP_YEAR)
            g_test_fail_printf("%s is taken for a time", others[i]);
}

/* Whatever the format and the order of the rows, the states come out in the order of time. */
static void test_any_order(void)
{
    enum {
        ROWS = 60
    };
    static const struct {
        const char *format;
        int hours;
    } forms[] = {
        {"%Y-%m-%dT%H:%M:%S.%f%:z", 5},
        {"%d/%m/%Y %H:%M", 29},
        {"%-m/%-d/%y", 24 * 400},
        {"%d-%b-%y", 24 * 400},
        {"%Y%m%d", 48},
        {"\"%B %-d, %Y %-I:%M %p\"", 7},
        {"%Y-%m", 24 * 31},
        {"%b %Y", 24 * 31},
        {"%Y", 24 * 366},
        {"%d.%m.%Y", 24},
        {"%s", 1},
        {"%G-W%V", 24 * 7},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t trial = 0; trial < 3 * G_N_ELEMENTS(forms); trial++) {
        const char *format = forms[trial / 3].format;
        g_autoptr(GDateTime) first =
            g_date_time_new_utc(format[1] == 's' ? 2020 : 1955, 12, 20, 0, 0, 0);
        g_autoptr(GString) text = g_string_new("id,date,state\n");
        int rows[ROWS];
        for (int i = 0; i < ROWS; i++) {
            int place = trial % 3 == 2 ? g_rand_int_range(random, 0, i + 1) : i;
            rows[i] = place < i ? rows[place] : 0;
            rows[place] = trial % 3 == 1 ? ROWS - 1 - i : i;
        }
        for (int i = 0; i < ROWS; i++) {
            g_autoptr(GDateTime) time =
                g_date_time_add_hours(first, rows[i] * forms[trial / 3].hours);
            g_autofree char *stamp = g_date_time_format(time, format);
            g_string_append_printf(text, "%d,%s,%d\n", i, stamp, rows[i]);
        }
        char state[] = "state";
        g_autoptr(Sequences) data = read_data(text->str, (SequenceOptions){.column = state});
        g_assert_cmpuint(data->tokens->len, ==, ROWS + 1);
        for (guint64 i = 0; i < ROWS; i++) {
            const char *name = vocabulary_text(data->vocabulary, sequences_tokens(data)[i + 1]);
            g_assert_cmpuint(g_ascii_strtoull(name, NULL, 10), ==, i);
            g_assert_true(i == 0 || sequences_moment(data, i) < sequences_moment(data, i + 1));
        }
    }
}

static void assert_moments(const char *text, SequenceOptions options, const char *expected)
{
    g_autoptr(Sequences) data = read_data(text, options);
    g_autoptr(GString) moments = g_string_new(NULL);
    for (size_t i = 0; data->moments && i < data->tokens->len; i++)
        if (sequences_tokens(data)[i] == TOKEN_START)
            g_string_append_c(moments, '^');
        else
            g_string_append_printf(moments, "%g ", sequences_moment(data, i));
    g_assert_cmpstr(moments->str, ==, expected);
}

static void test_moments(void)
{
    char s[] = "s", id[] = "id", range[] = "x:z";
    SequenceOptions panel = {.column = s, .by = id};
    assert_moments("a b\n", (SequenceOptions){0}, "");
    assert_moments("id,s\n1,a\n2,a\n1,b\n2,\n2,b\n", panel, "^0 1 ^0 ^2 ");
    assert_moments("id,month,s\n1,3,a\n2,7,a\n1,5,b\n", panel, "^3 5 ^7 ");
    assert_moments("id,d,s\n1,1970-01-02,a\n1,1970-01-01,b\n", panel, "^0 86400 ");
    assert_moments("x,y,z\n,a,b\n", (SequenceOptions){.columns = range}, "^1 2 ");
    assert_moments("t,s\n5,1\n6,2\n8,3\n", (SequenceOptions){.column = s, .changes = true},
                   "^6 8 ");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/data/stamps", test_stamps);
    g_test_add_func("/data/any-order", test_any_order);
    g_test_add_func("/data/moments", test_moments);
    return g_test_run();
}
