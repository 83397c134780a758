#include "tui/panes/evolve/evolve.h"

typedef struct {
    MomentRequest question, kept;
    Moment *earlier, *earlier_ghost;
    Moment *moment, *ghost;
} MomentJob;

static bool find_moment(void *data, Progress *progress, GError **error)
{
    MomentJob *job = data;
    job->moment = moment_new(&job->question, job->earlier, progress, error);
    if (job->moment && job->kept.chain)
        return (job->ghost = moment_new(&job->kept, job->earlier_ghost, progress, error));
    return job->moment;
}

static void take_moment(void *owner, void *data, const GError *error)
{
    Evolve *evolve = owner;
    MomentJob *job = data;
    if (error) {
        bool has_older = evolve->moment && evolve->moment->question.chain == job->question.chain;
        evolve->playing = false;
        evolve->time = has_older ? evolve->moment->question.time : 0;
        if (!has_older && job->question.time > 0)
            evolve_refresh(evolve);
        app_complain(evolve->app, error);
        return;
    }
    moment_unref(evolve->moment);
    moment_unref(evolve->ghost);
    evolve->moment = g_steal_pointer(&job->moment);
    evolve->ghost = g_steal_pointer(&job->ghost);
}

static void free_moment_job(void *data)
{
    MomentJob *job = data;
    question_clear(&job->question);
    question_clear(&job->kept);
    moment_unref(job->earlier);
    moment_unref(job->earlier_ghost);
    moment_unref(job->moment);
    moment_unref(job->ghost);
    g_free(job);
}

void evolve_refresh(Evolve *evolve)
{
    static const JobType type = {LANE_CHAIN, find_moment, take_moment, free_moment_job};
    const Document *document = evolve->document;
    evolve->asked_for = document->selected;
    if (!document->chain) {
        job_drop(&evolve->job);
        return;
    }
    StateChoice plotted = evolve_plotted(evolve, document->chain);
    MomentJob *job = g_new0(MomentJob, 1);
    job->question = question_copy(&(MomentRequest){document->chain, document->start, evolve->time,
                                                   plotted, evolve->crowd, evolve->seed});
    job->earlier = moment_ref(evolve->moment);
    if (evolve->kept.chain) {
        for (size_t i = 0; i < plotted.count; i++)
            plotted.states[i] =
                evolve_kept_state(evolve, document->chain->names[plotted.states[i]]);
        job->kept = question_copy(&evolve->kept);
        job->kept.time = evolve->time;
        job->kept.plotted = plotted;
        job->earlier_ghost = moment_ref(evolve->ghost);
    }
    job_start(evolve->app, &evolve->job, &type, evolve, job);
}

typedef struct {
    Chain *chain;
    GArray *trail;
    Fit *fit;
} FitJob;

static bool find_fit(void *data, G_GNUC_UNUSED Progress *progress, GError **error)
{
    FitJob *job = data;
    job->fit =
        fit_walk(job->chain, &g_array_index(job->trail, State, 0), job->trail->len, NULL, error);
    return job->fit;
}

static void take_fit(void *owner, void *data, const GError *error)
{
    Evolve *evolve = owner;
    FitJob *job = data;
    g_clear_pointer(&evolve->fit, fit_free);
    evolve->fit = g_steal_pointer(&job->fit);
    if (error)
        app_complain(evolve->app, error);
}

static void free_fit_job(void *data)
{
    FitJob *job = data;
    chain_unref(job->chain);
    g_array_unref(job->trail);
    g_clear_pointer(&job->fit, fit_free);
    g_free(job);
}

void evolve_refit(Evolve *evolve)
{
    static const JobType type = {LANE_SCREEN, find_fit, take_fit, free_fit_job};
    if (!evolve->walker || walker_steps(evolve->walker) == 0) {
        job_drop(&evolve->fit_job);
        g_clear_pointer(&evolve->fit, fit_free);
        return;
    }
    FitJob *job = g_new(FitJob, 1);
    *job = (FitJob){chain_ref(evolve->walker->chain), g_array_copy(evolve->walker->trail), NULL};
    job_start(evolve->app, &evolve->fit_job, &type, evolve, job);
}

Chain *evolve_chain(const Evolve *evolve, GError **error)
{
    const Document *document = evolve->document;
    return document->chain ? chain_ref(document->chain) : draft_build(document->draft, NULL, error);
}

const Chain *evolve_shown_chain(const Evolve *evolve)
{
    if (evolve->scene != SCENE_FLOW)
        return evolve->walker ? evolve->walker->chain : NULL;
    return evolve->moment ? evolve->moment->question.chain : NULL;
}

const LongRun *evolve_long_run(const Evolve *evolve)
{
    /* The walker is replaced with each edit, but a moment stays until the next one arrives. */
    bool is_present =
        evolve->scene != SCENE_FLOW || evolve_shown_chain(evolve) == evolve->document->chain;
    return is_present ? evolve->document->long_run : NULL;
}

State evolve_selected(const Evolve *evolve, State size)
{
    return evolve->document->selected < size ? evolve->document->selected : 0;
}

StateChoice evolve_plotted(const Evolve *evolve, const Chain *chain)
{
    StateChoice choice = {0};
    for (guint i = 0; evolve->plotted == PLOTTED_CHOSEN && i < evolve->chosen->len; i++) {
        State state = chain_find(chain, evolve->chosen->pdata[i], NULL);
        if (state != NO_STATE)
            choice.states[choice.count++] = state;
    }
    /* Of two states the second mirrors the first, and with a ghost each has two curves. */
    if (evolve->plotted == PLOTTED_USUAL && chain->size > 2 && chain->size <= COURSE_MAX_STATES &&
        !evolve->kept.chain)
        for (State state = 0; state < chain->size; state++)
            choice.states[choice.count++] = state;
    if (choice.count == 0)
        choice.states[choice.count++] = evolve_selected(evolve, chain->size);
    return choice;
}

State evolve_kept_state(const Evolve *evolve, const char *name)
{
    return chain_find(evolve->kept.chain, name, NULL);
}

Style evolve_colour(const Evolve *evolve, State state)
{
    const Moment *moment = evolve->moment;
    if (evolve_shown_chain(evolve)->size <= COURSE_MAX_STATES)
        return style_series(state);
    for (size_t i = 0; evolve->scene == SCENE_FLOW && i < moment->course->choice.count; i++)
        if (moment->course->choice.states[i] == state)
            return style_series(i + 1);
    return style_series(0);
}
