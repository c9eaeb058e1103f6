#include "options.h"

ms_options ms_default_options(int32_t rows, int32_t cols, int32_t mines) {
    return (ms_options){.rows = rows, .cols = cols, .mines = mines, .first_click = MS_CLICK_SAFE};
}

ms_grid ms_default_grid(int32_t rows, int32_t cols) {
    return (ms_grid){.rows = rows, .cols = cols};
}

int ms_protected_cells(const ms_options *options, int32_t start, int32_t cells[9]) {
    if (start == MS_NO_CELL) return 0;
    int count = 0;
    if (ms_needs_opening(options))
        count = ms_neighbors(ms_grid_of(options), start, cells);
    else if (options->first_click == MS_CLICK_ANY)
        return 0;
    int at = count;
    for (; at > 0 && cells[at - 1] > start; at--) cells[at] = cells[at - 1];
    cells[at] = start;
    return count + 1;
}

int32_t ms_max_mines(const ms_options *options, const ms_cell *start) {
    ms_grid grid = ms_grid_of(options);
    if (ms_check_grid(grid)) return MS_ERROR_SIZE;
    if ((unsigned)options->first_click > MS_CLICK_OPENING || options->lives < 0)
        return MS_ERROR_ARGUMENT;
    if ((unsigned)options->rule > MS_RULE_SINGLE ||
        (options->rule == MS_RULE_LOCAL && grid.geometry))
        return MS_ERROR_ARGUMENT;
    if ((options->easiest || options->hardest) &&
        (options->no_guess || options->easiest < MS_EASY || options->easiest > options->hardest ||
         options->hardest > MS_EXTREME))
        return MS_ERROR_ARGUMENT;
    if (start && !ms_can_start(grid, *start)) return MS_ERROR_CELL;
    int32_t cells[9], first = start ? ms_cell_number(options, start) : ms_roomiest(grid);
    int32_t kept = ms_protected_cells(options, first, cells);
    return ms_playable(grid) - (start ? kept : MS_MAX(kept, 1));
}

static int check_mines(const ms_options *options, int32_t most) {
    if (most < 0) return most;
    return options->mines < 0 || options->mines > most ? MS_ERROR_MINES : MS_OK;
}

int32_t ms_max_board_mines(const ms_options *options, const ms_cell *start) {
    int32_t most = ms_max_mines(options, start);
    if (most < 0 || start) return most;
    return ms_needs_opening(options) ? MS_ERROR_ARGUMENT : ms_playable(ms_grid_of(options));
}

int ms_check_board_options(const ms_options *options, const ms_cell *start) {
    return check_mines(options, ms_max_board_mines(options, start));
}

int ms_check_game_options(const ms_options *options) {
    return check_mines(options, ms_max_mines(options, NULL));
}

int ms_check_one_life_options(const ms_options *options) {
    return options->lives > 1 ? MS_ERROR_ARGUMENT : ms_check_game_options(options);
}
