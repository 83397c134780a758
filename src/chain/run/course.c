#include "chain/run/course.h"

#include "chain/run/dense.h"
#include "chain/run/step.h"

#include <math.h>

#define SHORTEST 50
#define LONGEST_LINEAR 5000
#define MAX_LINEAR_WORK 1e9 /* steps times edges */
#define LOGARITHMIC_MAX_STATES 400
#define POINTS_A_DOUBLING 4

guint64 course_end(const Chain *chain, guint64 time)
{
    guint64 end = SHORTEST;
    if (time > LONGEST_LINEAR && chain->size <= LOGARITHMIC_MAX_STATES) {
        for (end = 10; end < time;)
            end *= 10;
        return end;
    }
    for (int i = 0; end < MIN(time, LONGEST_LINEAR); i++) {
        guint64 next = i % 3 == 2 ? end * 5 / 2 : end * 2; /* 50, 100, 200, 500 */
        if ((double)next * (double)chain_edge_count(chain) > MAX_LINEAR_WORK)
            break;
        end = next;
    }
    return end;
}

static void record(Course *course, guint64 time, const Dense *now)
{
    for (size_t i = 0; i < course->choice.count; i++) {
        State state = course->choice.states[i];
        course->values[i][course->count] =
            state == NO_STATE ? nan("") : now->cells[state] / DENSE_UNIT;
    }
    course->times[course->count++] = (double)time;
}

static bool follow_steps(Course *course, const Chain *chain, const Values *start,
                         Progress *progress, GError **error)
{
    g_autoptr(Dense) even = dense_new(1, chain->size, start->real);
    g_autoptr(Dense) odd = dense_new(1, chain->size, start->real);
    for (guint64 time = 0; time <= course->end; time++) {
        if (!progress_update(progress, (double)time / (double)course->end, error))
            return false;
        Dense *now = time % 2 ? odd : even, *next = time % 2 ? even : odd;
        record(course, time, now);
        step_forward(chain, now->cells, next->cells);
    }
    return true;
}

/* The stride doubles with the time. Each is one step more than a power of two, so that the points
 * fall in every phase of a short period. */
static bool follow_decades(Course *course, const Chain *chain, const Values *start,
                           Progress *progress, GError **error)
{
    g_autoptr(Dense) now = dense_new(1, chain->size, start->real);
    g_autoptr(Dense) single = dense_from_chain(chain);
    g_autoptr(Dense) power = dense_from_chain(chain);
    for (guint64 time = 0, stride = 1; time <= course->end;) {
        if (!progress_update(progress, log((double)time + 1) / log((double)course->end), error))
            return false;
        record(course, time, now);
        if (time >= 2 * stride * POINTS_A_DOUBLING) {
            dense_multiply(&power, power);
            stride *= 2;
        }
        dense_multiply(&now, power);
        if (stride > 1)
            dense_multiply(&now, single);
        time += stride + (stride > 1);
    }
    return true;
}

Course *course_new(const Chain *chain, const Values *start, const StateChoice *choice, guint64 end,
                   Progress *progress, GError **error)
{
    g_autoptr(Course) course = g_atomic_rc_box_new0(Course);
    course->choice = *choice;
    course->end = end;
    course->logarithmic = end > LONGEST_LINEAR;
    size_t room = course->logarithmic ? 64 * (POINTS_A_DOUBLING + 1) : end + 1;
    course->times = g_new(double, room);
    for (size_t i = 0; i < choice->count; i++)
        course->values[i] = g_new(double, room);
    progress_begin(progress, "Plotting");
    bool done = course->logarithmic ? follow_decades(course, chain, start, progress, error)
                                    : follow_steps(course, chain, start, progress, error);
    return done ? g_steal_pointer(&course) : NULL;
}

Course *course_ref(Course *course)
{
    return g_atomic_rc_box_acquire(course);
}

static void course_clear(void *data)
{
    Course *course = data;
    g_free(course->times);
    for (size_t i = 0; i < course->choice.count; i++)
        g_free(course->values[i]);
}

void course_unref(Course *course)
{
    g_atomic_rc_box_release_full(course, course_clear);
}

double course_flat_from(const Course *course, double share)
{
    double range = 0;
    size_t flat = 0;
    for (size_t i = 0; i < course->choice.count; i++)
        for (size_t k = 0; k < course->count; k++)
            range = fmax(range, fabs(course->values[i][k] - course->values[i][course->count - 1]));
    for (size_t i = 0; i < course->choice.count; i++)
        for (size_t k = flat; k < course->count; k++)
            if (fabs(course->values[i][k] - course->values[i][course->count - 1]) > share * range)
                flat = k + 1;
    return course->times[flat];
}
