#include "attempt.h"

enum { STEPS_PER_CELL = 16 };

ms_attempt ms_attempt_start(ms_solver *solver, const uint8_t *board, int32_t mines) {
    ms_position_clear(&solver->position, mines);
    return (ms_attempt){solver, board, solver->position.unknown_count - mines, 0};
}

static int open_known_cells(ms_attempt *attempt) {
    ms_position *position = &attempt->solver->position;
    int error = MS_OK;
    for (; attempt->seen < position->decided_count && !error; attempt->seen++) {
        int32_t spot = position->decided[attempt->seen];
        if (position->spots[spot].knowledge == MS_KNOWN_SAFE) {
            ms_open(position, spot, attempt->board[ms_cell_of(position, spot)]);
            attempt->safe_left--;
        }
        if (attempt->seen + 1 == position->decided_count) ms_propagate(position);
        error = ms_spend(attempt->solver, STEPS_PER_CELL);
    }
    return error;
}

/* Tries the cheapest means first. Returns whether there is more to look at, or an error. */
static int deduce(ms_solver *solver) {
    ms_position *position = &solver->position;
    int32_t decided_before = position->decided_count;
    int error = ms_spend(solver, position->clue_count);
    if (error || ms_compare_clues(position)) return error ? error : true;
    if ((error = ms_sweep(solver))) return error;
    ms_decide_certain(solver, false);
    if (position->decided_count > decided_before) return true;
    if ((error = ms_count_layouts(solver)) || (error = ms_weigh(solver))) return error;
    ms_decide_certain(solver, true);
    return position->decided_count > decided_before;
}

int ms_attempt_open(ms_attempt *attempt, int32_t spot) {
    ms_position *position = &attempt->solver->position;
    if (attempt->board[ms_cell_of(position, spot)] == MS_MINE) return MS_LOST;
    ms_decide(position, spot, false);
    for (;;) {
        int error = open_known_cells(attempt);
        if (error || attempt->safe_left == 0) return error ? error : MS_WON;
        int progress = deduce(attempt->solver);
        if (progress <= 0) return progress ? progress : MS_PLAYING;
    }
}
