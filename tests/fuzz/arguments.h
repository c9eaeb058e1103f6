/* Geometries, options and a host from a fuzzer's bytes. Some are bad on purpose. */
#include "input.h"

enum { MOST_CELLS = 12 * 140 };

static inline ms_cell take_cell(input *bytes, int32_t rows, int32_t cols) {
    int32_t row = take(bytes, rows + 2) - 1;
    return (ms_cell){row, take(bytes, cols + 2) - 1};
}

static inline void check_links(const ms_geometry *geometry, int32_t rows, int32_t cols) {
    for (int32_t cell = 0; cell < rows * cols; cell++) {
        ms_cell here = {cell / cols, cell % cols}, around[8], back[8];
        int count = ms_geometry_around(geometry, here, around);
        for (int i = 0; i < count; i++) {
            int mutual = 0;
            for (int j = ms_geometry_around(geometry, around[i], back); j-- > 0;)
                mutual += back[j].row == here.row && back[j].col == here.col;
            REQUIRE(mutual == 1);
        }
    }
}

/* NULL, for the classic board, half the time and after a bad plan. */
static inline ms_geometry *take_geometry(input *bytes, int32_t rows, int32_t cols) {
    if (!take(bytes, 2)) return NULL;
    uint8_t holes[MOST_CELLS];
    int32_t table[2 * MOST_CELLS];
    ms_cell offsets[10], fault;
    ms_geometry_plan plan = {.rows = rows, .cols = cols, .offsets = offsets, .table = table};
    plan.pattern = (ms_pattern)take(bytes, MS_TABLE + 2);
    int switches = take(bytes, 64), gap = 2 + take(bytes, 20), stride = take(bytes, 20);
    plan.wrap_rows = switches & 1, plan.wrap_cols = switches & 2;
    plan.holes = switches & 4 ? holes : NULL;
    plan.count = plan.pattern == MS_OFFSETS ? (size_t)take(bytes, 11) : 2;
    for (size_t i = 0; plan.pattern == MS_OFFSETS && i < plan.count; i++) {
        int code = i % 2 ? 0 : take(bytes, 49);
        offsets[i] = i % 2 ? (ms_cell){-offsets[i - 1].row, -offsets[i - 1].col}
                           : (ms_cell){code / 7 - 3, code % 7 - 3};
    }
    for (int32_t cell = 0; cell < rows * cols; cell++) {
        holes[cell] = cell % gap == 1;
        table[2 * cell] = cell >= stride ? cell - stride : -1;
        table[2 * cell + 1] = cell + stride < rows * cols ? cell + stride : -1;
    }
    if (switches >= 56) table[0] = take(bytes, 256) - 3;
    ms_geometry *geometry;
    if (ms_geometry_new(&plan, &geometry, &fault, NULL) != MS_OK) return NULL;
    ms_grid grid = ms_geometry_grid(geometry);
    REQUIRE(grid.rows == rows && grid.cols == cols && grid.geometry == geometry);
    check_links(geometry, rows, cols);
    return geometry;
}

/* The caller frees *geometry. */
static inline ms_options take_options(input *bytes, ms_geometry **geometry) {
    int32_t rows = take(bytes, 13), cols = take(bytes, take(bytes, 2) ? 141 : 13);
    ms_options options = ms_default_options(rows, cols, take(bytes, rows * cols / 2 + 4) - 1);
    options.geometry = *geometry = take_geometry(bytes, rows, cols);
    options.seed = (uint64_t)take(bytes, 256);
    options.first_click = (ms_first_click)(take(bytes, 13) / 4);
    options.rule = (ms_rule)(take(bytes, 13) / 4);
    options.lives = take(bytes, 4) ? 0 : take(bytes, 5) - 1;
    int order = take(bytes, 16);
    options.no_guess = order == 15;
    if (order == 14) options.easiest = (ms_difficulty)take(bytes, 6);
    if (order == 14) options.hardest = (ms_difficulty)take(bytes, 6);
    return options;
}

static inline bool runs_out(void *polls_left) {
    return --*(int *)polls_left < 0;
}

static inline void run_backwards(void *context, ms_task task, void *job, int parts) {
    (void)context;
    while (parts--) task(job, parts);
}

/* Splits large calls, and interrupts long ones. */
static inline ms_host impatient_host(int *polls_left) {
    return (ms_host){runs_out, run_backwards, 3, polls_left};
}
