/* Whether deduction alone clears a board. */
#include "../board/count.h"
#include "attempt.h"

int ms_clears(ms_solver *solver, const uint8_t *board, int32_t mines, int32_t start) {
    ms_attempt attempt = ms_attempt_start(solver, board, mines);
    int32_t cols = solver->position.cols;
    int status =
        ms_attempt_open(&attempt, ms_spot_at(&solver->position, start / cols, start % cols));
    return status < 0 ? status : status == MS_WON;
}

int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                   const ms_host *host) {
    ms_solver solver;
    uint8_t *copy = NULL;
    int result = ms_solver_init(&solver, rows, cols, host);
    if (!result && !ms_is_on_board(rows, cols, start.row, start.col)) result = MS_ERROR_CELL;
    if (!result && !(copy = malloc((size_t)(rows * cols)))) result = MS_ERROR_MEMORY;
    int32_t mines = result ? result : ms_copy_board(rows, cols, board, copy);
    result = mines < 0 ? mines : ms_clears(&solver, copy, mines, start.row * cols + start.col);
    free(copy);
    ms_solver_release(&solver);
    return result;
}
