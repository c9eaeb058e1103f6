/* A solver's life, and the exact probabilities of a view. */
#include "solver.h"

int ms_solver_init(ms_solver *solver, int32_t rows, int32_t cols, const ms_host *host) {
    *solver =
        (ms_solver){.host = host, .step_limit = MS_STEPS_PER_TASK, .next_poll = MS_CELLS_PER_POLL};
    if (!ms_is_size(rows, cols)) return MS_ERROR_SIZE;
    if (rows * cols > MS_MOST_SOLVER_CELLS) return MS_ERROR_TOO_HARD;
    if (!ms_position_allocate(&solver->position, rows, cols)) return MS_ERROR_MEMORY;
    solver->notes = malloc((size_t)solver->position.spot_count * sizeof *solver->notes);
    return solver->notes ? MS_OK : MS_ERROR_MEMORY;
}

int ms_solver_init_view(ms_solver *solver, int32_t rows, int32_t cols, const uint8_t *view,
                        int32_t mines, const ms_host *host) {
    int error = ms_solver_init(solver, rows, cols, host);
    if (error) return error;
    if (mines < 0 || mines > rows * cols) return MS_ERROR_MINES;
    if (!ms_position_read(&solver->position, view, mines)) return MS_ERROR_VIEW;
    while (ms_compare_clues(&solver->position) && !error)
        error = ms_spend(solver, solver->position.clue_count);
    return error;
}

void ms_solver_release(ms_solver *solver) {
    free(solver->position.spots);
    free(solver->notes);
    free(solver->needs.at);
    free(solver->table.at);
    free(solver->box_spots.at);
    free(solver->boxes.at);
    free(solver->nodes.at);
    free(solver->edges.at);
    free(solver->components.at);
    free(solver->terms.at);
}

int ms_analyse(ms_solver *solver) {
    int error = ms_sweep(solver);
    if (!error) error = ms_count_layouts(solver);
    return error ? error : ms_weigh(solver);
}

void ms_decide_certain(ms_solver *solver, bool weighed) {
    ms_position *position = &solver->position;
    for (size_t b = 0; b < solver->boxes.count; b++) {
        const ms_box *box = &solver->boxes.at[b];
        if (box->can_be_mine && box->can_be_safe) continue;
        for (int32_t i = 0; i < box->size; i++)
            ms_decide(position, solver->box_spots.at[box->first_spot + i], box->can_be_mine);
    }
    if (weighed && solver->free_count && (solver->free_risk == 0 || solver->free_risk == 1)) {
        for (int32_t spot = 0; spot < position->spot_count; spot++)
            if (ms_is_free(position->spots[spot]))
                ms_decide(position, spot, solver->free_risk == 1);
    }
    ms_propagate(position);
}

int ms_probabilities(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, double *risks,
                     const ms_host *host) {
    ms_solver solver;
    int error = ms_solver_init_view(&solver, rows, cols, view, mines, host);
    if (!error) error = ms_analyse(&solver);
    for (int32_t row = 0; row < rows && !error; row++)
        for (int32_t col = 0; col < cols; col++)
            *risks++ = ms_risk_at(&solver, ms_spot_at(&solver.position, row, col));
    ms_solver_release(&solver);
    return error;
}
