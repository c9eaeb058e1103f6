#include "solvable.h"

#include "attempt.h"
#include "bit_attempt.h"

int msi_judge_init(msi_judge *judge, ms_grid grid, const ms_host *host) {
    judge->grid = grid;
    judge->bits = msi_bitgrid_either_way(grid);
    if (judge->bits.height) grid = ms_default_grid(judge->bits.rows, judge->bits.cols);
    return msi_solver_init(&judge->solver, grid, host);
}

static int clears_by_playing(msi_judge *judge, const uint8_t *board, int32_t mines, ms_cell start) {
    msi_attempt attempt = msi_attempt_start(&judge->solver, board, mines);
    int32_t spot = msi_spot_at(&judge->solver.position, start.row, start.col);
    int status = msi_attempt_open(&attempt, spot);
    if (status < 0) return status;
    return status == MS_WON;
}

static int clears_on_bits(msi_judge *judge, const uint8_t *board, ms_cell start) {
    bool is_transposed = judge->bits.cols != judge->grid.cols;
    if (!is_transposed) return msi_clears_on_bits(&judge->solver, &judge->bits, board, start);
    uint8_t transposed[MSI_BITGRID_CELLS];
    msi_transpose(judge->grid, board, transposed);
    ms_cell transposed_start = {start.col, start.row};
    return msi_clears_on_bits(&judge->solver, &judge->bits, transposed, transposed_start);
}

int msi_clears(msi_judge *judge, const uint8_t *board, int32_t mines, int32_t start) {
    ms_cell cell = {start / judge->grid.cols, start % judge->grid.cols};
    if (msi_judge_needs_numbers(judge)) return clears_by_playing(judge, board, mines, cell);
    return clears_on_bits(judge, board, cell);
}
