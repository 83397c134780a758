/* The CPU time of one layout, and how much of the chain it shows, on random chains. */
#include "layout/layout.h"

#include "base/random.h"

#include <stdio.h>
#include <time.h>

#define CHAINS 20

static Diagram *random_diagram(int nodes, int edges, Random *random)
{
    Diagram *diagram = diagram_new(nodes);
    for (int i = 0; i < nodes; i++)
        diagram->nodes[i] = (DiagramNode){.name_width = 5, .note_width = 4};
    while (diagram->edge_count < edges) {
        int from = diagram->edge_count % nodes, to = (int)random_below(random, (uint32_t)nodes);
        NumberText label = {{'0', '.', (char)('1' + random_below(random, 9))}};
        if (from != to && diagram_find_edge(diagram, from, to) < 0)
            diagram_connect(diagram, from, to, label);
    }
    return diagram;
}

static void print_row(Spot area, int nodes, int edges)
{
    Random random = random_seeded(1, 0);
    int outcomes[DETAIL_BY_STATE + 2] = {0};
    double total = 0, worst = 0;
    for (int i = 0; i < CHAINS; i++) {
        g_autoptr(Diagram) diagram = random_diagram(nodes, edges, &random);
        clock_t start = clock();
        g_autoptr(GraphLayout) layout = layout_new(diagram, area.x, area.y);
        double milliseconds = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
        total += milliseconds;
        worst = MAX(worst, milliseconds);
        outcomes[layout ? layout->detail : DETAIL_BY_STATE + 1]++;
    }
    printf("| %d×%d | %d | %d | %.1f | %.1f | %d | %d | %d | %d | %d |\n", area.x, area.y, nodes,
           edges, total / CHAINS, worst, outcomes[0], outcomes[1], outcomes[2], outcomes[3],
           outcomes[4]);
}

int main(void)
{
    static const Spot areas[] = {{46, 19}, {64, 35}, {100, 50}};
    static const int chains[][2] = {{3, 6},   {5, 12},   {6, 15},  {8, 16},  {10, 15},
                                    {12, 18}, {6, 30},   {8, 24},  {12, 24}, {12, 36},
                                    {12, 48}, {12, 132}, {24, 36}, {36, 72}};
    puts("| Cells | States | Edges | Mean ms | Worst ms | Whole | Merged | Outline | By state | "
         "Neighbourhood |\n"
         "| --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for (size_t a = 0; a < G_N_ELEMENTS(areas); a++)
        for (size_t c = 0; c < G_N_ELEMENTS(chains); c++)
            print_row(areas[a], chains[c][0], chains[c][1]);
    return 0;
}
