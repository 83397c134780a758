/* Puts a text model through each of its uses, for tests that look for crashes. */
#pragma once

#include "format/text/arpa.h"
#include "text/compare.h"
#include "text/generate.h"
#include "text/predict.h"
#include "text/source.h"

static inline void exercise_estimator(const Estimator *estimator, const char *words)
{
    const TextModel *model = estimator->model;
    g_autoptr(Line) line = line_new(estimator, words);
    Context context = line_context(line, line->length);
    g_autoptr(GArray) next = predict_next(estimator, &context, predict_unfinished(words), 3);
    for (guint i = 0; i < next->len; i++)
        predict_spelling(estimator, context, g_array_index(next, Choice, i).token);
    g_autoptr(GArray) runs = source_copied_runs(model, line->tokens, line->length, 1);
    for (guint i = 0; i < runs->len; i++)
        source_place(model, &g_array_index(runs, CopiedRun, i));
    Score score;
    score_text(&score, estimator, span_of(words), NULL, NULL, NULL);
    Wishes wishes = {.begin = estimator->lowest ? words : NULL, .temperature = 1};
    g_autoptr(Generator) generator = generator_new(estimator, &wishes, NULL, NULL);
    const char *written = generator ? generator_next(generator, NULL) : NULL;
    g_assert_true(!written || g_utf8_validate(written, -1, NULL));
    g_string_free(arpa_write(estimator, NULL, NULL), true);
}

static inline void exercise_model(TextModel *model, const char *words)
{
    TextSettings settings = model->settings;
    for (settings.smoothing = 0; settings.smoothing < SMOOTHING_COUNT; settings.smoothing++) {
        g_autoptr(Estimator) estimator = estimator_new(model, &settings, NULL);
        exercise_estimator(estimator, words);
    }
    Comparison comparison;
    compare_orders(&comparison, model, &model->settings, NULL, NULL, NULL);
    text_model_unref(text_model_retrain(model, &model->settings, NULL, NULL));
}
