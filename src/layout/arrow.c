#include "layout/arrow.h"

#include <math.h>

/* Dodging takes quadratic time, and more arrows than this overlap whatever is done. */
#define MOST_DODGING_ARROWS 200

#define SAMPLES 16
#define START_LENGTH 30.0
#define LOOP_SPREAD 22.0

/* TikZ puts the control points at this share of the distance. */
#define CONTROL_SHARE 0.3915

static FigurePoint travel(FigurePoint from, double degrees, double length)
{
    double angle = degrees * G_PI / 180;
    return (FigurePoint){from.x + length * cos(angle), from.y - length * sin(angle)};
}

static double bearing(FigurePoint from, FigurePoint to)
{
    return atan2(from.y - to.y, to.x - from.x) * 180 / G_PI;
}

static FigurePoint rim(const Figure *figure, State state, double degrees)
{
    Patch node = figure->nodes[state];
    FigurePoint unit = travel((FigurePoint){0, 0}, degrees, 1);
    double reach = 1 / fmax(fabs(unit.x) / node.half.x, fabs(unit.y) / node.half.y);
    return travel(node.centre, degrees, figure->round ? node.half.x : reach);
}

FigurePoint arrow_point(const Arrow *arrow, double t)
{
    double s = 1 - t, weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
    FigurePoint point = {0, 0};
    for (int i = 0; i < 4; i++) {
        point.x += weights[i] * arrow->points[i].x;
        point.y += weights[i] * arrow->points[i].y;
    }
    return point;
}

static void shape(const Figure *figure, Arrow *arrow, double out, double in)
{
    FigurePoint from = rim(figure, arrow->from, out), to = rim(figure, arrow->to, in);
    double reach = arrow->from == arrow->to ? FIGURE_LOOP_REACH
                                            : CONTROL_SHARE * hypot(to.x - from.x, to.y - from.y);
    arrow->out = remainder(out, 360);
    arrow->in = remainder(in, 360);
    arrow->points[0] = from;
    arrow->points[1] = travel(from, out, reach);
    arrow->points[2] = travel(to, in, reach);
    arrow->points[3] = to;
}

static bool overlap(Patch a, Patch b, double margin)
{
    return fabs(a.centre.x - b.centre.x) < a.half.x + b.half.x + margin &&
           fabs(a.centre.y - b.centre.y) < a.half.y + b.half.y + margin;
}

static int count_nodes_hit(const Figure *figure, const Arrow *arrow)
{
    int hits = 0;
    for (int i = 1; i < 2 * SAMPLES; i++) {
        Patch point = {.centre = arrow_point(arrow, i / (2.0 * SAMPLES))};
        for (State s = 0; s < figure->size; s++)
            hits += s != arrow->from && s != arrow->to &&
                    overlap(point, figure->nodes[s], figure->round ? 2 : 8);
    }
    return hits;
}

void arrow_bend(const Figure *figure, Arrow *arrow, bool paired)
{
    static const double lone[] = {0, 20, -20, 35, -35, 50, -50, 70, -70};
    static const double pair[] = {12, 26, 38, 50, 65};
    FigurePoint from = figure->nodes[arrow->from].centre, to = figure->nodes[arrow->to].centre;
    double course = bearing(from, to), best = 0;
    double span = figure->row_pitch ? round(fabs(to.x - from.x) / figure->row_pitch) : 0;
    if (span > 1 || (span == 1 && paired)) {
        /* Along a row the arrows nest: rightwards above it, and leftwards below. */
        double bend = span == 1 ? 22 : 72 - 48 / span;
        shape(figure, arrow, course + bend, course + 180 - bend);
        return;
    }

    /* Labels are wider than tall, so an upright pair parts further. */
    double upright = 14 * pow(sin(course * G_PI / 180), 2);
    size_t count = paired ? G_N_ELEMENTS(pair) : G_N_ELEMENTS(lone);
    int fewest = G_MAXINT;
    for (size_t i = 0; i < count && fewest > 0; i++) {
        double bend = paired ? pair[i] + upright : lone[i];
        shape(figure, arrow, course + bend, course + 180 - bend);
        int hits = figure->arrow_count > MOST_DODGING_ARROWS ? 0 : count_nodes_hit(figure, arrow);
        if (hits < fewest) {
            fewest = hits;
            best = bend;
        }
    }
    shape(figure, arrow, course + best, course + 180 - best);
}

static double angle_between(double a, double b)
{
    return fabs(remainder(a - b, 360));
}

/* The direction with the most room. Where several have plenty, it is the one nearest `wish`. */
static double freest_direction(const Figure *figure, State state, size_t shaped, double wish)
{
    double room[8] = {70, 70, 70, 70, 70, 70, 70, 70};
    for (size_t a = 0; a < shaped; a++) {
        const Arrow *arrow = &figure->arrows[a];
        for (int i = 0; i < 8 && arrow->from == state; i++)
            room[i] = fmin(room[i], angle_between(45 * i, arrow->out));
        for (int i = 0; i < 8 && arrow->to == state; i++)
            room[i] = fmin(room[i], angle_between(45 * i, arrow->in));
    }
    int best = 0;
    for (int i = 0; i < 8; i++) {
        bool askew = figure->round ? i % 2 : i % 2 || (wish == 90 && i % 4 == 0);
        room[i] -= angle_between(45 * i, wish) / 30 + (!askew ? 0 : figure->round ? 4 : 20);
        best = room[i] > room[best] ? i : best;
    }
    return 45 * best;
}

void arrow_point_outwards(const Figure *figure, Arrow *arrow, size_t shaped)
{
    if (arrow->from != DRAFT_START) {
        double direction = freest_direction(figure, arrow->to, shaped, 90);
        shape(figure, arrow, direction + LOOP_SPREAD, direction - LOOP_SPREAD);
        return;
    }
    arrow->in = freest_direction(figure, arrow->to, shaped, 180);
    FigurePoint tip = rim(figure, arrow->to, arrow->in);
    for (int i = 0; i < 4; i++)
        arrow->points[i] = travel(tip, arrow->in, START_LENGTH * (3 - i) / 3);
}

/* Past the tip of a loop or the tail of a start. */
static void label_outside(Arrow *arrow)
{
    arrow->label_at = arrow->from == DRAFT_START ? 0 : 0.5;
    FigurePoint point = arrow_point(arrow, arrow->label_at);
    double direction = arrow->from == DRAFT_START ? arrow->in : arrow->in + LOOP_SPREAD;
    FigurePoint away = travel((FigurePoint){0, 0}, direction, 1), half = arrow->label.half;
    arrow->label.centre =
        (FigurePoint){point.x + away.x * (half.x + 2), point.y + away.y * (half.y + 2)};
}

/* How much a label here would hide or be hidden. `samples` has SAMPLES points of each arrow. */
static int clutter(const Figure *figure, const FigurePoint *samples, size_t index, Patch label)
{
    int cost = 0;
    for (State s = 0; s < figure->size; s++)
        cost += 100 * overlap(label, figure->nodes[s], 4);
    for (size_t a = 0; a < figure->arrow_count; a++) {
        bool crosses = false;
        for (size_t i = 0; i < SAMPLES && a != index; i++)
            crosses |= overlap(label, (Patch){.centre = samples[a * SAMPLES + i]}, 5);
        cost += 10 * crosses + (a < index ? 100 * overlap(label, figure->arrows[a].label, 5) : 0);
    }
    return cost;
}

static void label_on_curve(const Figure *figure, const FigurePoint *samples, size_t index)
{
    static const double places[] = {0.5, 0.4, 0.3, 0.6, 0.22, 0.7, 0.15, 0.78};
    Arrow *arrow = &figure->arrows[index];
    int least = G_MAXINT;
    for (size_t i = 0; i < G_N_ELEMENTS(places) && least > 0; i++) {
        Patch label = {arrow_point(arrow, places[i]), arrow->label.half};
        int cost = samples ? clutter(figure, samples, index, label) : 0;
        if (cost < least) {
            least = cost;
            arrow->label = label;
            arrow->label_at = places[i];
        }
    }
}

void arrows_place_labels(Figure *figure)
{
    g_autofree FigurePoint *samples = NULL;
    if (figure->arrow_count <= MOST_DODGING_ARROWS) {
        samples = g_new(FigurePoint, figure->arrow_count * SAMPLES);
        for (size_t i = 0; i < figure->arrow_count * SAMPLES; i++)
            samples[i] =
                arrow_point(&figure->arrows[i / SAMPLES], ((double)(i % SAMPLES) + 0.5) / SAMPLES);
    }
    for (size_t a = 0; a < figure->arrow_count; a++) {
        Arrow *arrow = &figure->arrows[a];
        arrow->label.half = (FigurePoint){figure_text_width(arrow->text, FIGURE_LABEL_SIZE) / 2 + 2,
                                          FIGURE_LABEL_SIZE / 2 + 1};
        if (arrow_joins_two(arrow))
            label_on_curve(figure, samples, a);
        else
            label_outside(arrow);
    }
}
