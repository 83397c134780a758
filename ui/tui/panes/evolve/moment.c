#include "tui/panes/evolve/moment.h"

#include "chain/run/spectrum.h"
#include "chain/run/step.h"
#include "chain/run/walk.h"

#define SPECTRUM_QUICK_STATES 24
#define CROWD_MAX_MOVES 20000000

MomentRequest question_copy(const MomentRequest *question)
{
    MomentRequest copy = *question;
    copy.chain = chain_ref(question->chain);
    copy.start = values_copy(question->start);
    return copy;
}

void question_clear(MomentRequest *question)
{
    g_clear_pointer(&question->chain, chain_unref);
    g_clear_pointer(&question->start, values_free);
}

static bool find_distributions(Moment *moment, const Moment *earlier, Progress *progress,
                               GError **error)
{
    const MomentRequest *asked = &moment->question;
    if (earlier && earlier->question.time == asked->time) {
        moment->before = earlier->before ? values_copy(earlier->before) : NULL;
        moment->now = values_copy(earlier->now);
        return true;
    }
    if (asked->time == 0) {
        moment->now = values_copy(asked->start);
        return true;
    }
    bool goes_on = earlier && earlier->question.time < asked->time;
    moment->before = step_distribution(asked->chain, goes_on ? earlier->now : asked->start,
                                       asked->time - 1 - (goes_on ? earlier->question.time : 0),
                                       ARITHMETIC_AUTO, progress, error);
    if (moment->before)
        moment->now =
            step_distribution(asked->chain, moment->before, 1, ARITHMETIC_AUTO, progress, error);
    return moment->now;
}

static bool find_course(Moment *moment, const Moment *earlier, Progress *progress, GError **error)
{
    const MomentRequest *asked = &moment->question;
    guint64 end = course_end(asked->chain, asked->time);
    const Course *known = earlier ? earlier->course : NULL;
    if (known && known->end == end && known->choice.count == asked->plotted.count &&
        memcmp(known->choice.states, asked->plotted.states, known->choice.count * sizeof(State)) ==
            0)
        moment->course = course_ref(earlier->course);
    else
        moment->course =
            course_new(asked->chain, asked->start, &asked->plotted, end, progress, error);
    return moment->course;
}

/* The walkers are independent, so where walking them would take too long they are drawn from the
 * distribution itself, which comes to the same. */
static void find_crowd(Moment *moment, const Moment *earlier)
{
    const MomentRequest *asked = &moment->question;
    bool walks = asked->time <= CROWD_MAX_MOVES / asked->crowd;
    guint64 time = 0;
    moment->walkers = g_new(State, asked->crowd);
    if (walks && earlier && earlier->question.crowd == asked->crowd &&
        earlier->question.seed == asked->seed && earlier->question.time <= asked->time) {
        memcpy(moment->walkers, earlier->walkers, asked->crowd * sizeof(State));
        moment->random = earlier->random;
        time = earlier->question.time;
    } else {
        moment->random = random_seeded(asked->seed, walks ? 1 : asked->time);
        walk_draw_starts(walks ? asked->start : moment->now, &moment->random, moment->walkers,
                         asked->crowd);
    }
    g_autoptr(WalkTable) table = walks ? walk_table_new(asked->chain) : NULL;
    for (; walks && time < asked->time; time++)
        walk_crowd(table, &moment->random, moment->walkers, asked->crowd);
    moment->walker_counts = g_new0(guint64, asked->chain->size);
    for (guint64 i = 0; i < asked->crowd; i++)
        moment->walker_counts[moment->walkers[i]]++;
}

static char *find_second_eigenvalue(const Chain *chain)
{
    if (chain->size < 2 || chain->size > SPECTRUM_QUICK_STATES)
        return NULL;
    g_autoptr(Spectrum) spectrum = spectrum_compute(chain, ARITHMETIC_AUTO, NULL, NULL);
    if (!spectrum || !(spectrum->gap->real[0] > 0))
        return NULL;
    double gap = spectrum->gap->real[0];
    return gap < 1e-4 ? g_strdup_printf("1 - %s", number_rounded(gap, 3).text)
                      : g_strdup(number_rounded(1 - gap, 4).text);
}

Moment *moment_new(const MomentRequest *question, const Moment *earlier, Progress *progress,
                   GError **error)
{
    g_autoptr(Moment) moment = g_atomic_rc_box_new0(Moment);
    moment->question = question_copy(question);
    /* A chain has one start, since changing it is an edit. */
    if (earlier && earlier->question.chain != question->chain)
        earlier = NULL;
    if (!find_distributions(moment, earlier, progress, error) ||
        !find_course(moment, earlier, progress, error))
        return NULL;
    if (question->crowd)
        find_crowd(moment, earlier);
    moment->second_eigenvalue =
        earlier ? g_strdup(earlier->second_eigenvalue) : find_second_eigenvalue(question->chain);
    return g_steal_pointer(&moment);
}

Moment *moment_ref(Moment *moment)
{
    return moment ? g_atomic_rc_box_acquire(moment) : NULL;
}

static void moment_clear(void *data)
{
    Moment *moment = data;
    question_clear(&moment->question);
    values_free(moment->before);
    values_free(moment->now);
    g_clear_pointer(&moment->course, course_unref);
    g_free(moment->second_eigenvalue);
    g_free(moment->walkers);
    g_free(moment->walker_counts);
}

void moment_unref(Moment *moment)
{
    if (moment)
        g_atomic_rc_box_release_full(moment, moment_clear);
}
