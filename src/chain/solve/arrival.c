#include "chain/solve/arrival.h"

Matrix *arrival_by_time(const Chain *chain, const bool *target, size_t horizon)
{
    Matrix *arrived = matrix_new(horizon + 1, chain->size, false);
    for (size_t time = 0; time <= horizon; time++) {
        double *now = matrix_row(arrived, time).real;
        const double *sooner = time ? now - chain->size : NULL;
        for (State from = 0; from < chain->size; from++) {
            now[from] = target[from];
            for (size_t e = chain->row_start[from];
                 sooner && !target[from] && e < chain->row_start[from + 1]; e++)
                now[from] += chain->probability[e] * sooner[chain->target[e]];
        }
    }
    return arrived;
}
