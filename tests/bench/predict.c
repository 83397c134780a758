/* Usage: predict MODEL TEXT SMOOTHING. Prints the mean and the 99th percentile, in milliseconds of
 * CPU time, of a top-10 prediction: from the typed words to their followers' spellings. */
#include "text/predict.h"
#include "base/file.h"
#include "format/text/text_source.h"

#include <time.h>

enum {
    PREDICTIONS = 5000,
    TOP = 10
};

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_prediction(const Estimator *estimator, const char *typed)
{
    double begun = milliseconds();
    g_autoptr(Line) line = line_new(estimator, typed);
    Context context = line_context(line, line->length);
    g_autoptr(GArray) next = predict_next(estimator, &context, NULL, TOP);
    for (guint i = 0; i < next->len; i++)
        predict_spelling(estimator, context, g_array_index(next, Choice, i).token);
    return milliseconds() - begun;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    TextSettings settings = text_settings_default();
    if (argc != 4 || !text_settings_choose(&settings, SETTING_SMOOTHING, "", argv[3], NULL))
        return 2;
    TextSource source = {.paths = (const char *const *)argv + 1, .path_count = 1};
    g_autoptr(TextModel) model = text_source_open(&source, &settings, NULL, NULL);
    g_autoptr(GBytes) bytes = file_read_text(argv[2], NULL, NULL);
    if (!model || !bytes)
        return 1;
    g_autoptr(Estimator) estimator = estimator_new(model, &settings, NULL);
    double times[PREDICTIONS], sum = 0;
    size_t count = 0;
    const char *line = g_bytes_get_data(bytes, NULL);
    for (const char *at = line; *at && count < PREDICTIONS; at++) {
        if (*at == '\n')
            line = at + 1;
        if (*at != ' ')
            continue;
        g_autofree char *typed = g_strndup(line, (size_t)(at - line));
        sum += times[count++] = time_prediction(estimator, typed);
    }
    qsort(times, count, sizeof *times, compare_times);
    g_print("%.4f %.4f\n", sum / (double)count, times[count * 99 / 100]);
    return 0;
}
