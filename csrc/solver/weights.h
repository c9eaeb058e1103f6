/* The exact solver's second and third stages. solver.h explains the method. */
#ifndef MSI_WEIGHTS_H
#define MSI_WEIGHTS_H

#include "solver_state.h"

/* After a sweep: whether counting would stay within the sweep's limit on work. */
bool msi_can_afford_counting(const msi_solver *solver);

/* After a sweep: sets `layouts`. Returns MS_ERROR_CONTRADICTION if no layout has the right total of
 * mines, but sets the terms of `frontier` even then. Without a total, it counts each component by
 * itself, and sets neither. */
int msi_count_layouts(msi_solver *solver);

/* After counting: sets the risks. A risk is exactly 0 or 1 only where that is certain. */
int msi_weigh(msi_solver *solver);

/* After counting: the forward count, which is how many of a series' layouts use this many mines. */
MSI_INLINE msi_big *msi_term(const msi_solver *solver, msi_series series, int32_t mines) {
    return solver->terms.at + series.first + (mines - series.low);
}

/* The backward count, which is the number of ways to complete the board from any one of those
 * layouts. Counting sets it for `frontier`, and weighing for all the other series. */
MSI_INLINE msi_big *msi_completions(const msi_solver *solver, msi_series series, int32_t mines) {
    return msi_term(solver, series, mines) + solver->terms.count;
}

/* The ways to put an edge's mines in its box, from Pascal's triangle. */
MSI_INLINE double msi_ways(const msi_box *box, const msi_edge *edge) {
    static const uint8_t choose[MS_MAX_NEIGHBORS + 1][MS_MAX_NEIGHBORS + 1] = {
        {1},
        {1, 1},
        {1, 2, 1},
        {1, 3, 3, 1},
        {1, 4, 6, 4, 1},
        {1, 5, 10, 10, 5, 1},
        {1, 6, 15, 20, 15, 6, 1},
        {1, 7, 21, 35, 35, 21, 7, 1},
        {1, 8, 28, 56, 70, 56, 28, 8, 1},
    };
    return choose[box->size][edge->mines];
}

/* After weighing: a spot's chance of a mine. */
MSI_INLINE double msi_risk_at(const msi_solver *solver, int32_t spot) {
    msi_spot known = solver->position.spots[spot];
    if (known.knowledge != MSI_UNKNOWN) return known.knowledge == MSI_KNOWN_MINE;
    return known.clues ? solver->boxes.at[solver->notes[spot].box].risk : solver->free_risk;
}

/* After weighing: whether there are free cells, and they are all mines or all safe. */
MSI_INLINE bool msi_free_cells_are_certain(const msi_solver *solver) {
    return solver->free_count > 0 && (solver->free_risk == 0 || solver->free_risk == 1);
}

#endif
