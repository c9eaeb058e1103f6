/* A solver's life. */
#include "solver.h"

int ms_solver_init(ms_solver *solver, ms_grid grid, const ms_host *host) {
    *solver =
        (ms_solver){.host = host, .step_limit = MS_STEPS_PER_TASK, .next_poll = MS_CELLS_PER_POLL};
    if (ms_area(grid) > MS_MOST_SOLVER_CELLS) return MS_ERROR_TOO_HARD;
    if (!ms_position_allocate(&solver->position, grid)) return MS_ERROR_MEMORY;
    solver->notes = malloc((size_t)solver->position.spot_count * sizeof *solver->notes);
    return solver->notes ? MS_OK : MS_ERROR_MEMORY;
}

int ms_solver_read(ms_solver *solver, const uint8_t *view, int32_t mines) {
    ms_position *position = &solver->position;
    if (mines < 0 || mines > ms_playable(ms_position_grid(position))) return MS_ERROR_MINES;
    if (!ms_position_read(position, view, mines)) return MS_ERROR_VIEW;
    ms_allow_steps(solver, MS_STEPS_PER_TASK);
    int error = MS_OK;
    while (ms_compare_clues(position) && !error) error = ms_spend(solver, position->clue_count);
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

bool ms_total_matters(const ms_solver *solver) {
    int32_t fewest = solver->position.mines_left, most = fewest; /* on the free cells */
    for (size_t i = 0; i < solver->components.count; i++) {
        fewest -= solver->nodes.at[solver->components.at[i].last_node].high;
        most -= solver->nodes.at[solver->components.at[i].last_node].low;
    }
    int32_t cells = solver->free_count;
    return fewest < 0 || most > cells || (cells > 0 && (most == 0 || fewest == cells));
}

void ms_decide_certain(ms_solver *solver, bool weighed) {
    ms_decide_swept(solver, weighed);
    ms_propagate(&solver->position);
}

void ms_decide_swept(ms_solver *solver, bool weighed) {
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
}
