/* Why a cell is safe. First the easiest steps are taken, until one finds a safe cell. Then the
 * clues that it does not need are left out (pruning.c). */
#include "proof.h"

static int add_claim(msi_proof *why, const int32_t *numbers, int32_t count, bool total) {
    if (!MSI_RESERVE(why->claims, why->claims.count + 1) ||
        !MSI_RESERVE(why->numbers, why->numbers.count + (size_t)count + 1))
        return MS_ERROR_MEMORY;
    memcpy(why->numbers.at + why->numbers.count, numbers, (size_t)count * sizeof *numbers);
    why->claims.at[why->claims.count++] =
        (msi_claim){(int32_t)why->numbers.count, count, total, why->solver.position.decided_count};
    why->numbers.count += (size_t)count;
    return MS_OK;
}

/* Takes a step of this size that finds a safe cell, or else those that find mines. */
static int take_steps(msi_proof *why, int size) {
    msi_solver *solver = &why->solver;
    const msi_position *position = &solver->position;
    msi_small_step step;
    for (int safe = true; safe >= 0; safe--) {
        for (int32_t i = 0; i <= position->clue_count; i++) {
            int error = msi_spend(solver, 1);
            bool is_used_up =
                i < position->clue_count && !position->spots[position->clues[i]].unknown;
            if (!error && is_used_up) continue;
            bool found = i < position->clue_count
                             ? msi_find_step_around(solver, position->clues[i], size, safe, &step)
                             : msi_find_step_with_total(solver, position->clues,
                                                        position->clue_count, size, safe, &step);
            if (!error && found)
                error = add_claim(why, step.numbers, step.number_count, step.total);
            if (!error && found) msi_take_step(solver, &step);
            if (error || (found && step.safe)) return error;
        }
    }
    return MS_OK;
}

/* There must be a safe cell to find. */
static int prove(msi_proof *why) {
    const msi_position *position = &why->solver.position;
    for (int size = 1; size <= MSI_FEW_CLUES;) {
        int32_t before = position->decided_count;
        int error = take_steps(why, size);
        if (error || msi_found_safe(position, before)) return error;
        size = position->decided_count > before ? 1 : size + 1;
    }
    return add_claim(why, position->clues, position->clue_count, true);
}

/* Appends those of the spots that have this knowledge, and returns how many. */
static size_t list_cells(const msi_position *position, int32_t *spots, int32_t count,
                         msi_knowledge knowledge, ms_cell **end) {
    const ms_cell *first = *end;
    msi_sort_spots(spots, count);
    for (int32_t i = 0; i < count; i++)
        if (position->spots[spots[i]].knowledge == knowledge)
            *(*end)++ = msi_cell_at(msi_position_grid(position), msi_cell_of(position, spots[i]));
    return (size_t)(*end - first);
}

static int write_steps(msi_proof *why, ms_step **out) {
    msi_position *position = &why->solver.position;
    msi_claim *claims = why->claims.at;
    size_t count = why->claims.count, cells = 0;
    int error = MS_OK;
    for (size_t i = 0; i < count && !error; i++) {
        claims[i].decided_before = position->decided_count;
        cells += (size_t)claims[i].count;
        error = msi_replay(why, &claims[i]);
    }
    ms_step *steps = error ? NULL
                           : malloc(count * sizeof *steps +
                                    (cells + (size_t)position->decided_count) * sizeof(ms_cell));
    if (!steps) return error ? error : MS_ERROR_MEMORY;
    ms_cell *end = (ms_cell *)(steps + count);
    for (size_t i = 0; i < count; i++) {
        int32_t *decided = position->decided + claims[i].decided_before;
        int32_t length = (i + 1 < count ? claims[i + 1].decided_before : position->decided_count) -
                         claims[i].decided_before;
        steps[i].total = claims[i].total;
        steps[i].numbers = end;
        steps[i].number_count = list_cells(position, why->numbers.at + claims[i].first,
                                           claims[i].count, MSI_OPEN, &end);
        steps[i].safe = end;
        steps[i].safe_count = list_cells(position, decided, length, MSI_KNOWN_SAFE, &end);
        steps[i].mines = end;
        steps[i].mine_count = list_cells(position, decided, length, MSI_KNOWN_MINE, &end);
    }
    *out = steps;
    return MS_OK;
}

/* Turns the flags that are certainly right into open mines, and sets the position to that view,
 * with nothing deduced. Returns whether any cell is safe, or an error. */
static int prepare(msi_solver *solver, uint8_t *view, int32_t mines) {
    msi_position *position = &solver->position;
    int error = msi_solver_read(solver, view, mines);
    if (error || (error = msi_analyse(solver))) return error;
    msi_decide_certain(solver, true);
    if (!msi_found_safe(position, 0)) return false;
    for (int32_t i = 0; i < position->decided_count; i++) {
        uint8_t *code = view + msi_cell_of(position, position->decided[i]);
        if (*code == MS_FLAG && position->spots[position->decided[i]].knowledge == MSI_KNOWN_MINE)
            *code = MS_MINE;
    }
    position->clue_count = msi_position_scan(position, view, mines);
    for (int32_t i = 0; i < position->clue_count; i++)
        msi_toggle_clue(position, position->clues[i]);
    return true;
}

int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps, size_t *count,
               const ms_host *host) {
    if (msi_check_grid(grid)) return MS_ERROR_SIZE;
    msi_proof why = {0};
    uint8_t *copy = NULL;
    ms_step *found = NULL;
    int result = msi_solver_init(&why.solver, grid, host);
    if (!result)
        result = (copy = malloc(msi_area(grid)))
                     ? prepare(&why.solver, memcpy(copy, view, msi_area(grid)), mines)
                     : MS_ERROR_MEMORY;
    if (result > 0) {
        result = prove(&why);
        if (!result) result = msi_prune(&why);
        if (!result) result = write_steps(&why, &found);
    }
    if (!result) {
        *steps = found;
        *count = why.claims.count;
    }
    free(copy);
    free(why.claims.at);
    free(why.numbers.at);
    msi_solver_release(&why.solver);
    return result;
}

void ms_steps_free(ms_step *steps) {
    free(steps);
}
