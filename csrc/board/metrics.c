#include "metrics.h"

#include "bitgrid.h"

enum { CELL_NANOSECONDS = 1 };

int ms_stack_measure(ms_grid grid, size_t count, const uint8_t *boards, const uint8_t *views,
                     ms_metrics *metrics, size_t *fault, const ms_host *host) {
    msi_measure_job job = {{grid, count, host}, boards, views, metrics};
    if (views || grid.geometry)
        return msi_run_stack(&job.stack, msi_measure_plainly, CELL_NANOSECONDS, fault);
    bool fits_bitgrid = msi_check_grid(grid) == MS_OK && msi_bitgrid_either_way(grid).height > 0;
    return msi_run_stack(&job.stack, fits_bitgrid ? msi_measure_small : msi_measure_large,
                         CELL_NANOSECONDS, fault);
}

int ms_measure(int32_t rows, int32_t cols, const uint8_t *board, ms_metrics *metrics,
               const ms_host *host) {
    return ms_stack_measure(ms_default_grid(rows, cols), 1, board, NULL, metrics, NULL, host);
}
