#include "solvable.h"

#include "attempt.h"
#include "bit_attempt.h"

int msi_judge_init(msi_judge *judge, ms_grid grid, const ms_host *host) {
    judge->grid = grid;
    judge->bits = msi_bitgrid_either_way(grid);
    if (judge->bits.height) grid = ms_default_grid(judge->bits.rows, judge->bits.cols);
    return msi_solver_init(&judge->solver, grid, host);
}

int msi_clears(msi_judge *judge, const uint8_t *board, int32_t mines, int32_t start) {
    ms_cell cell = {start / judge->grid.cols, start % judge->grid.cols};
    if (!judge->bits.height) {
        msi_attempt attempt = msi_attempt_start(&judge->solver, board, mines);
        int status =
            msi_attempt_open(&attempt, msi_spot_at(&judge->solver.position, cell.row, cell.col));
        return status < 0 ? status : status == MS_WON;
    }
    if (judge->bits.cols == judge->grid.cols)
        return msi_bits_clear(&judge->solver, &judge->bits, board, cell);
    uint8_t turned[MSI_BITGRID_CELLS];
    msi_transpose(judge->grid, board, turned);
    return msi_bits_clear(&judge->solver, &judge->bits, turned, (ms_cell){cell.col, cell.row});
}
