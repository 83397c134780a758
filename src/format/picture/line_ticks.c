#include "format/picture/line_ticks.h"

#include "format/picture/plot.h"

LineTicks line_ticks(const Shape *shape, const char *const *names, double room)
{
    int every = (int)MAX(plot_round_step(shape->columns / room, 1), 1);
    gint64 past = g_ascii_strtoll(names[shape->states[0]], NULL, 10) % every;
    return (LineTicks){(int)((every - past) % every), every};
}
