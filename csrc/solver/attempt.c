#include "attempt.h"

enum { WORK_PER_CELL = 16 };

msi_attempt msi_attempt_start(msi_solver *solver, const uint8_t *board, int32_t mines) {
    msi_position_clear(&solver->position, mines);
    return (msi_attempt){solver, board, solver->position.unknown_count - mines, 0};
}

static int open_known_cells(msi_attempt *attempt) {
    msi_position *position = &attempt->solver->position;
    int error = MS_OK;
    for (; attempt->seen < position->decided_count && !error; attempt->seen++) {
        int32_t spot = position->decided[attempt->seen];
        if (position->spots[spot].knowledge == MSI_KNOWN_SAFE) {
            msi_learn_number(position, spot, attempt->board[msi_cell_of(position, spot)]);
            attempt->safe_left--;
        }
        if (attempt->seen + 1 == position->decided_count) msi_propagate(position);
        error = msi_spend(attempt->solver, WORK_PER_CELL);
    }
    return error;
}

/* Tries the cheapest means first. Returns whether there is more to look at, or an error. */
static int deduce(msi_solver *solver) {
    msi_position *position = &solver->position;
    int32_t decided_before = position->decided_count;
    int error = msi_spend(solver, position->clue_count);
    if (error || msi_compare_clues(position)) return error ? error : true;
    if ((error = msi_sweep(solver))) return error;
    msi_decide_certain(solver, false);
    if (position->decided_count > decided_before) return true;
    if ((error = msi_count_layouts(solver)) || (error = msi_weigh(solver))) return error;
    msi_decide_certain(solver, true);
    return position->decided_count > decided_before;
}

int msi_attempt_open(msi_attempt *attempt, int32_t spot) {
    msi_position *position = &attempt->solver->position;
    if (attempt->board[msi_cell_of(position, spot)] == MS_MINE) return MS_LOST;
    msi_decide(position, spot, false);
    for (;;) {
        int error = open_known_cells(attempt);
        if (error || attempt->safe_left == 0) return error ? error : MS_WON;
        int progress = deduce(attempt->solver);
        if (progress <= 0) return progress ? progress : MS_PLAYING;
    }
}
