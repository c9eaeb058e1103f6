#include "attempt.h"

enum { WORK_PER_CELL = 16 };

msi_attempt msi_attempt_start(msi_solver *solver, const uint8_t *board, int32_t mines) {
    msi_position_clear(&solver->position, mines);
    int32_t safe_cells = solver->position.unknown_count - mines;
    return (msi_attempt){.solver = solver, .board = board, .safe_left = safe_cells};
}

/* Opens the cells that are known to be safe, and those that single clues then show to be safe. */
static int open_known_cells(msi_attempt *attempt) {
    msi_position *position = &attempt->solver->position;
    int error = MS_OK;
    for (; attempt->seen < position->decided_count && !error; attempt->seen++) {
        int32_t spot = position->decided[attempt->seen];
        if (position->spots[spot].knowledge == MSI_KNOWN_SAFE) {
            msi_learn_number(position, spot, attempt->board[msi_cell_of(position, spot)]);
            attempt->safe_left--;
        }
        bool is_last = attempt->seen + 1 == position->decided_count;
        if (is_last) msi_propagate(position);
        error = msi_spend(attempt->solver, WORK_PER_CELL);
    }
    return error;
}

/* Decides more cells, by the cheapest means that works. Returns 1 if it decided any, 0 if no cell
 * is certain, or a negative error. */
static int deduce(msi_solver *solver) {
    msi_position *position = &solver->position;
    int32_t decided_before = position->decided_count;

    /* Pairs of clues. */
    int error = msi_spend(solver, position->clue_count);
    if (error) return error;
    if (msi_compare_clues(position)) return true;

    /* All the numbers together. */
    error = msi_sweep(solver);
    if (error) return error;
    msi_decide_certain(solver, false);
    if (position->decided_count > decided_before) return true;

    /* The numbers and the total of mines. */
    error = msi_count_layouts(solver);
    if (error) return error;
    error = msi_weigh(solver);
    if (error) return error;
    msi_decide_certain(solver, true);
    return position->decided_count > decided_before;
}

int msi_attempt_open(msi_attempt *attempt, int32_t spot) {
    msi_position *position = &attempt->solver->position;
    if (attempt->board[msi_cell_of(position, spot)] == MS_MINE) return MS_LOST;
    msi_decide(position, spot, false);
    for (;;) {
        int error = open_known_cells(attempt);
        if (error) return error;
        if (attempt->safe_left == 0) return MS_WON;
        int progress = deduce(attempt->solver);
        if (progress < 0) return progress;
        if (progress == 0) return MS_PLAYING;
    }
}
