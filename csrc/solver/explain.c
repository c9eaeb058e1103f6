/* Explains why a cell is safe, in three stages. It takes the easiest steps until one finds a safe
 * cell, leaves out the clues that this cell does not need (pruning.c), and writes out the rest. */
#include "proof.h"

/* ---- Finding a proof ---- */

static int add_claim(msi_proof *proof, const int32_t *numbers, int32_t count, bool total) {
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
    int error = add_claim(proof, step->numbers, step->number_count, step->total);
    if (error) return error;
    msi_take_step(&proof->solver, step);
    return step->safe_boxes != 0;
}

/* Takes steps of `clue_count` clues that meet the goal: one around each number, then one with the
 * total. It stops at the first that finds a safe cell. Returns whether one did, or an error. */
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
    int error = msi_spend(solver, 1);
    if (error) return error;
    bool found = msi_find_step_with_total(solver, position->clues, position->clue_count, clue_count,
                                          goal, &step);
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
        if (found_safe < 0) return found_safe;
        if (found_safe) return MS_OK;
        /* New mines may make an easier step possible. */
        bool found_mines = position->decided_count > decided_before;
        clue_count = found_mines ? 1 : clue_count + 1;
    }
    /* No small step is left, so claim every clue at once. Pruning will cut that down. */
    return add_claim(proof, position->clues, position->clue_count, true);
}

/* ---- Writing it out ---- */

/* Sorts the spots, and writes the cells of those that have this knowledge. Returns how many. */
static size_t list_cells(const msi_position *position, int32_t *spots, int32_t count,
                         msi_knowledge knowledge, ms_cell *cells) {
    ms_grid grid = msi_position_grid(position);
    size_t written = 0;
    msi_sort_spots(spots, count);
    for (int32_t i = 0; i < count; i++)
        if (position->spots[spots[i]].knowledge == knowledge)
            cells[written++] = msi_cell_at(grid, msi_cell_of(position, spots[i]));
    return written;
}

/* Writes a replayed claim as a step, whose lists go to `cells`. Returns the end of those lists. */
static ms_cell *write_step(msi_proof *proof, size_t index, ms_step *step, ms_cell *cells) {
    const msi_position *position = &proof->solver.position;
    const msi_claim *claim = &proof->claims.at[index];
    bool is_last = index + 1 == proof->claims.count;
    int32_t decided_after =
        is_last ? position->decided_count : proof->claims.at[index + 1].decided_before;
    int32_t *decided = position->decided + claim->decided_before;
    int32_t decided_count = decided_after - claim->decided_before;

    step->total = claim->total;
    step->numbers = cells;
    step->number_count =
        list_cells(position, msi_claim_numbers(proof, claim), claim->count, MSI_OPEN, cells);
    cells += step->number_count;

    step->safe = cells;
    step->safe_count = list_cells(position, decided, decided_count, MSI_KNOWN_SAFE, cells);
    cells += step->safe_count;

    step->mines = cells;
    step->mine_count = list_cells(position, decided, decided_count, MSI_KNOWN_MINE, cells);
    return cells + step->mine_count;
}

/* Replays the pruned proof, and writes it to one allocation: the steps, then all their cells. */
static int write_steps(msi_proof *proof, ms_step **out) {
    const msi_position *position = &proof->solver.position;
    size_t step_count = proof->claims.count;
    size_t number_count = 0;
    for (size_t i = 0; i < step_count; i++) {
        msi_claim *claim = &proof->claims.at[i];
        claim->decided_before = position->decided_count;
        number_count += (size_t)claim->count;
        int error = msi_replay(proof, claim);
        if (error) return error;
    }

    size_t cell_count = number_count + (size_t)position->decided_count;
    ms_step *steps = malloc(step_count * sizeof(ms_step) + cell_count * sizeof(ms_cell));
    if (!steps) return MS_ERROR_MEMORY;
    ms_cell *cells = (ms_cell *)(steps + step_count);
    for (size_t i = 0; i < step_count; i++) cells = write_step(proof, i, &steps[i], cells);
    *out = steps;
    return MS_OK;
}

/* ---- The whole job ---- */

/* A flag that is certainly right needs no explaining, so it becomes an open mine in the view. Sets
 * the position to that view, with nothing deduced. Returns whether any cell is safe, or an error.
 */
static int prepare(msi_solver *solver, uint8_t *view, int32_t mines) {
    msi_position *position = &solver->position;
    int error = msi_solver_read(solver, view, mines);
    if (!error) error = msi_analyse(solver);
    if (error) return error;
    msi_decide_certain(solver, true);
    if (!msi_found_safe(position, 0)) return false;

    for (int32_t i = 0; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        int32_t cell = msi_cell_of(position, spot);
        if (view[cell] == MS_FLAG && position->spots[spot].knowledge == MSI_KNOWN_MINE)
            view[cell] = MS_MINE;
    }
    position->clue_count = msi_position_scan(position, view, mines);
    for (int32_t i = 0; i < position->clue_count; i++)
        msi_toggle_clue(position, position->clues[i]);
    return true;
}

/* Writes a step for each of the proof's claims. With no safe cell, it leaves *steps alone. */
static int explain(msi_proof *proof, const uint8_t *view, int32_t mines, ms_step **steps) {
    size_t area = msi_area(msi_position_grid(&proof->solver.position));
    uint8_t *own_view = malloc(area);
    if (!own_view) return MS_ERROR_MEMORY;
    memcpy(own_view, view, area);
    int has_safe_cell = prepare(&proof->solver, own_view, mines);
    free(own_view);
    if (has_safe_cell < 0) return has_safe_cell;
    if (!has_safe_cell) return MS_OK;

    int error = prove(proof);
    if (!error) error = msi_prune(proof);
    if (!error) error = write_steps(proof, steps);
    return error;
}

int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps, size_t *count,
               const ms_host *host) {
    if (msi_check_grid(grid)) return MS_ERROR_SIZE;
    msi_proof proof = {0};
    ms_step *found = NULL;
    int error = msi_solver_init(&proof.solver, grid, host);
    if (!error) error = explain(&proof, view, mines, &found);
    if (!error) {
        *steps = found;
        *count = proof.claims.count;
    }
    free(proof.claims.at);
    free(proof.numbers.at);
    msi_solver_release(&proof.solver);
    return error;
}

void ms_steps_free(ms_step *steps) {
    free(steps);
}
