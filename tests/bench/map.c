/* The processor time to find a large chain's shape, and to paint its map once. */
#include "tui/widgets/map.h"
#include "chain/make/family.h"

#include <stdio.h>
#include <time.h>

#define PAINTINGS 20

static double milliseconds_since(clock_t start)
{
    return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

static double time_painting(const Draft *draft, const Shape *shape, int width, int height)
{
    g_autofree double *values = g_new(double, shape->size);
    for (State s = 0; s < shape->size; s++)
        values[s] = s % 1013 * 1e-9;
    g_autoptr(Canvas) canvas = canvas_new(width, height);
    clock_t start = clock();
    for (int i = 0; i < PAINTINGS; i++)
        map_paint(
            canvas_area(canvas), shape,
            &(MapLayers){draft_names(draft), values, true, .limit = values, .walker = NO_STATE});
    return milliseconds_since(start) / PAINTINGS;
}

int main(void)
{
    static const char *const members[][2] = {
        {"grid", "200"},       {"grid", "1000"},    {"path", "1000000"},  {"ring", "1000000"},
        {"snakes", "1000000"}, {"hypercube", "18"}, {"random", "300000"},
    };
    puts("| Chain | Finding it | Painting 76×20 | Painting 196×46 |\n| --- | --- | --- | --- |");
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autoptr(Draft) draft = family_make(family_find(members[i][0], NULL),
                                             &(FamilyRequest){.argument = members[i][1]}, NULL);
        g_autoptr(Chain) chain = draft_build(draft, NULL, NULL);
        clock_t start = clock();
        g_autoptr(Shape) shape = shape_find(draft);
        shape_sketch_matrix(shape, chain);
        double finding = milliseconds_since(start);
        printf("| %s %s | %.0f | %.2f | %.2f |\n", members[i][0], members[i][1], finding,
               time_painting(draft, shape, 76, 20), time_painting(draft, shape, 196, 46));
    }
    return 0;
}
