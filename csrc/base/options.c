#include "options.h"

ms_options ms_default_options(int32_t rows, int32_t cols, int32_t mines) {
    return (ms_options){.rows = rows, .cols = cols, .mines = mines, .first_click = MS_CLICK_SAFE};
}

ms_grid ms_default_grid(int32_t rows, int32_t cols) {
    return (ms_grid){.rows = rows, .cols = cols};
}

int msi_protected_cells(const ms_options *options, int32_t start, int32_t cells[9]) {
    if (start == MSI_NO_CELL) return 0;
    int count = 0;
    if (msi_needs_opening(options))
        count = msi_neighbors(msi_grid_of(options), start, cells);
    else if (options->first_click == MS_CLICK_ANY)
        return 0;
    int at = count;
    for (; at > 0 && cells[at - 1] > start; at--) cells[at] = cells[at - 1];
    cells[at] = start;
    return count + 1;
}

int32_t ms_max_mines(const ms_options *options, const ms_cell *start) {
    ms_grid grid = msi_grid_of(options);
    if (msi_check_grid(grid)) return MS_ERROR_SIZE;
    if ((unsigned)options->first_click > MS_CLICK_OPENING || options->lives < 0)
        return MS_ERROR_ARGUMENT;
    if ((unsigned)options->rule > MS_RULE_SINGLE ||
        (options->rule == MS_RULE_LOCAL && grid.geometry))
        return MS_ERROR_ARGUMENT;
    if ((options->easiest || options->hardest) &&
        (options->no_guess || options->easiest < MS_EASY || options->easiest > options->hardest ||
         options->hardest > MS_EXTREME))
        return MS_ERROR_ARGUMENT;
    if (start && !msi_can_start(grid, *start)) return MS_ERROR_CELL;
    int32_t cells[9], first = start ? msi_cell_number(options, start) : msi_most_connected(grid);
    int32_t kept = msi_protected_cells(options, first, cells);
    return msi_playable(grid) - (start ? kept : MSI_MAX(kept, 1));
}

static int check_mines(const ms_options *options, int32_t most) {
    if (most < 0) return most;
    return options->mines < 0 || options->mines > most ? MS_ERROR_MINES : MS_OK;
}

int32_t msi_max_board_mines(const ms_options *options, const ms_cell *start) {
    int32_t most = ms_max_mines(options, start);
    if (most < 0 || start) return most;
    return msi_needs_opening(options) ? MS_ERROR_ARGUMENT : msi_playable(msi_grid_of(options));
}

int msi_check_board_options(const ms_options *options, const ms_cell *start) {
    return check_mines(options, msi_max_board_mines(options, start));
}

int msi_check_game_options(const ms_options *options) {
    return check_mines(options, ms_max_mines(options, NULL));
}

int msi_check_one_life_options(const ms_options *options) {
    return options->lives > 1 ? MS_ERROR_ARGUMENT : msi_check_game_options(options);
}
