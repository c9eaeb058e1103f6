/* Sets up a solver, runs its stages, and turns their results into decided cells. */
#include "solver.h"

int msi_solver_init(msi_solver *solver, ms_grid grid, const ms_host *host) {
    *solver = (msi_solver){
        .host = host, .work_limit = MSI_WORK_PER_TASK, .next_poll = MSI_CELLS_PER_POLL};
    if (msi_area(grid) > MSI_MOST_SOLVER_CELLS) return MS_ERROR_TOO_HARD;
    if (!msi_position_allocate(&solver->position, grid)) return MS_ERROR_MEMORY;
    solver->notes = malloc((size_t)solver->position.spot_count * sizeof *solver->notes);
    return solver->notes ? MS_OK : MS_ERROR_MEMORY;
}

int msi_solver_read(msi_solver *solver, const uint8_t *view, int32_t mines) {
    msi_position *position = &solver->position;
    if (!msi_is_total(msi_position_grid(position), mines)) return MS_ERROR_MINES;
    if (!msi_position_read(position, view, mines)) return MS_ERROR_VIEW;
    msi_allow_work(solver, MSI_WORK_PER_TASK);
    solver->may_reorder = true;
    while (msi_compare_clues(position)) {
        int error = msi_spend(solver, position->clue_count);
        if (error) return error;
    }
    return MS_OK;
}

void msi_solver_release(msi_solver *solver) {
    free(solver->position.spots);
    free(solver->notes);
    free(solver->needs.at);
    free(solver->next_needs.at);
    free(solver->table.at);
    free(solver->box_spots.at);
    free(solver->members.at);
    free(solver->boxes.at);
    free(solver->nodes.at);
    free(solver->edges.at);
    free(solver->components.at);
    free(solver->terms.at);
}

int msi_analyse(msi_solver *solver) {
    solver->may_reorder = true;
    int error = msi_sweep(solver);
    if (error) return error;
    error = msi_count_layouts(solver);
    if (error) return error;
    return msi_weigh(solver);
}

bool msi_total_matters(const msi_solver *solver) {
    if (!solver->position.has_total) return false;

    /* The fewest and the most mines that the components can leave for the free cells. */
    int32_t fewest = solver->position.mines_left;
    int32_t most = solver->position.mines_left;
    for (size_t i = 0; i < solver->components.count; i++) {
        msi_series layouts = solver->nodes.at[solver->components.at[i].last_node];
        fewest -= layouts.high;
        most -= layouts.low;
    }
    int32_t free_cells = solver->free_count;
    bool rules_out_layouts = fewest < 0 || most > free_cells;
    bool decides_free_cells = free_cells > 0 && (most == 0 || fewest == free_cells);
    return rules_out_layouts || decides_free_cells;
}

void msi_decide_certain(msi_solver *solver, bool weighed) {
    msi_decide_swept(solver, weighed);
    msi_propagate(&solver->position);
}

void msi_decide_swept(msi_solver *solver, bool weighed) {
    msi_position *position = &solver->position;
    for (size_t b = 0; b < solver->boxes.count; b++) {
        const msi_box *box = &solver->boxes.at[b];
        if (!msi_box_is_certain(box)) continue;
        for (int32_t i = 0; i < box->size; i++) {
            int32_t spot = solver->box_spots.at[box->first_spot + i];
            if (position->spots[spot].knowledge == MSI_UNKNOWN)
                msi_decide(position, spot, box->can_be_mine);
        }
    }
    if (weighed && msi_free_cells_are_certain(solver)) {
        for (int32_t spot = 0; spot < position->spot_count; spot++)
            if (msi_is_free(position->spots[spot]))
                msi_decide(position, spot, solver->free_risk == 1);
    }
}
