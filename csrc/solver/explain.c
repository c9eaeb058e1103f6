/* Explains in three stages. It takes the easiest steps until it reaches its goal, leaves out what
 * the goal does not need, and writes out the rest (write_steps.c).
 *
 *     the goal          finding steps    leaving out
 *     any safe cell     this file        pruning.c
 *     chosen cells      worked.c         needs.c */
#include "proof.h"

/* ---- Finding a safe cell ---- */

int msi_add_claim(msi_proof *proof, const int32_t *numbers, int32_t count, bool total) {
    size_t first = proof->numbers.count;
    if (!MSI_RESERVE(proof->claims, proof->claims.count + 1)) return MS_ERROR_MEMORY;
    /* One to spare, so that the list is not NULL even if the only clue is the total. */
    if (!MSI_RESERVE(proof->numbers, first + (size_t)count + 1)) return MS_ERROR_MEMORY;
    memcpy(proof->numbers.at + first, numbers, (size_t)count * sizeof *numbers);
    proof->numbers.count += (size_t)count;
    proof->claims.at[proof->claims.count++] = (msi_claim){
        .first = (int32_t)first,
        .count = count,
        .total = total,
        .decided_before = proof->solver.position.decided_count,
    };
    return MS_OK;
}

/* Adds a step to the proof and takes it. Returns whether it found a safe cell, or an error. */
static int add_step(msi_proof *proof, const msi_small_step *step) {
    int error = msi_add_claim(proof, step->numbers, step->number_count, step->total);
    if (error) return error;
    msi_take_step(&proof->solver, step);
    return step->safe_boxes != 0;
}

/* Takes a step of `clue_count` numbers around each number, where one meets the goal. It stops at
 * the first that finds a safe cell. Returns whether one did, or an error. */
static int take_steps(msi_proof *proof, int clue_count, msi_step_goal goal) {
    msi_solver *solver = &proof->solver;
    const msi_position *position = &solver->position;
    msi_small_step step;
    for (int32_t i = 0; i < position->clue_count; i++) {
        int error = msi_spend(solver, 1);
        if (error) return error;
        int32_t number = position->clues[i];
        if (!position->spots[number].unknown) continue;
        if (!msi_find_step_around(solver, number, clue_count, goal, &step)) continue;
        int found_safe = add_step(proof, &step);
        if (found_safe != 0) return found_safe;
    }
    return false;
}

/* As take_steps, for one step with the total. It prefers one that finds a safe cell. */
static int take_step_with_total(msi_proof *proof, int clue_count) {
    msi_solver *solver = &proof->solver;
    const int32_t *numbers = solver->position.clues;
    int32_t count = solver->position.clue_count;
    int error = msi_spend(solver, 1);
    if (error) return error;
    msi_small_step step;
    bool found =
        msi_find_step_with_total(solver, numbers, count, clue_count, MSI_SAFE_CELL, &step) ||
        msi_find_step_with_total(solver, numbers, count, clue_count, MSI_ANY_CELL, &step);
    return found ? add_step(proof, &step) : false;
}

/* Adds claims until one finds a safe cell. The position must have such a cell. */
static int prove(msi_proof *proof) {
    const msi_position *position = &proof->solver.position;
    int clue_count = 1;
    while (clue_count <= MSI_FEW_CLUES) {
        int32_t decided_before = position->decided_count;
        int found_safe = take_steps(proof, clue_count, MSI_SAFE_CELL);
        if (found_safe == 0) found_safe = take_steps(proof, clue_count, MSI_ANY_CELL);
        bool numbers_are_stuck = found_safe == 0 && position->decided_count == decided_before;
        if (numbers_are_stuck) found_safe = take_step_with_total(proof, clue_count);
        if (found_safe < 0) return found_safe;
        if (found_safe) return MS_OK;
        /* New mines may make an easier step possible. */
        bool found_mines = position->decided_count > decided_before;
        clue_count = found_mines ? 1 : clue_count + 1;
    }
    /* No small step is left, so claim every clue at once. Pruning will cut that down. */
    return msi_add_claim(proof, position->clues, position->clue_count, position->has_total);
}

/* ---- The whole job ---- */

/* Decides every cell that the view proves. */
static int decide_all(msi_solver *solver, const uint8_t *view, int32_t mines) {
    int error = msi_solver_read(solver, view, mines);
    if (!error) error = msi_analyse(solver);
    if (!error) msi_decide_certain(solver, true);
    return error;
}

/* After decide_all: sets the position to the view again, with nothing deduced. A flag that is
 * certainly right needs no explaining, so it counts as an open mine unless its cell is wanted. */
static int start_again(msi_position *position, const uint8_t *view, int32_t mines,
                       const uint8_t *wanted) {
    size_t area = msi_area(msi_position_grid(position));
    uint8_t *own_view = malloc(area);
    if (!own_view) return MS_ERROR_MEMORY;
    memcpy(own_view, view, area);
    for (int32_t i = 0; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        int32_t cell = msi_cell_of(position, spot);
        if (wanted && wanted[cell]) continue;
        if (view[cell] == MS_FLAG && position->spots[spot].knowledge == MSI_KNOWN_MINE)
            own_view[cell] = MS_MINE;
    }
    position->clue_count = msi_position_scan(position, own_view, mines);
    for (int32_t i = 0; i < position->clue_count; i++)
        msi_toggle_clue(position, position->clues[i]);
    free(own_view);
    return MS_OK;
}

static int prove_a_safe_cell(msi_proof *proof, const uint8_t *view, int32_t mines) {
    if (!msi_found_safe(&proof->solver.position, 0)) return MS_OK;
    int error = start_again(&proof->solver.position, view, mines, NULL);
    if (!error) error = prove(proof);
    if (!error) error = msi_prune(proof);
    return error;
}

static int prove_cells(msi_proof *proof, const uint8_t *view, int32_t mines,
                       const uint8_t *wanted) {
    msi_position *position = &proof->solver.position;
    uint8_t *goals = calloc((size_t)position->spot_count, 1);
    if (!goals) return MS_ERROR_MEMORY;
    for (int32_t i = 0; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        goals[spot] = wanted[msi_cell_of(position, spot)] != 0;
    }
    int error = start_again(position, view, mines, wanted);
    if (!error) error = msi_work_out(proof, goals);
    if (!error) error = msi_keep_needed(proof, goals);
    free(goals);
    return error;
}

/* With nothing to explain, it leaves *steps alone. */
static int explain(msi_proof *proof, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                   ms_step **steps) {
    int error = decide_all(&proof->solver, view, mines);
    if (error) return error;
    error =
        wanted ? prove_cells(proof, view, mines, wanted) : prove_a_safe_cell(proof, view, mines);
    if (error || proof->claims.count == 0) return error;
    return msi_write_steps(proof, view, mines, steps);
}

int ms_explain_cells(ms_grid grid, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                     ms_step **steps, size_t *count, const ms_host *host) {
    if (msi_check_grid(grid)) return MS_ERROR_SIZE;
    msi_proof proof = {0};
    ms_step *found = NULL;
    int error = msi_solver_init(&proof.solver, grid, host);
    if (!error) error = explain(&proof, view, mines, wanted, &found);
    if (!error) {
        *steps = found;
        *count = proof.claims.count;
    }
    free(proof.claims.at);
    free(proof.numbers.at);
    msi_solver_release(&proof.solver);
    return error;
}

int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps, size_t *count,
               const ms_host *host) {
    return ms_explain_cells(grid, view, mines, NULL, steps, count, host);
}

void ms_steps_free(ms_step *steps) {
    free(steps);
}
