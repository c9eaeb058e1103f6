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
        count = ms_neighbors(options->rows, options->cols, start, cells);
    else if (options->first_click == MS_CLICK_ANY)
        return 0;
    int at = count;
    for (; at > 0 && cells[at - 1] > start; at--) cells[at] = cells[at - 1];
    cells[at] = start;
    return count + 1;
}

int32_t ms_max_mines(const ms_options *options, const ms_cell *start) {
    if (!ms_is_size(options->rows, options->cols)) return MS_ERROR_SIZE;
    if ((unsigned)options->first_click > MS_CLICK_OPENING) return MS_ERROR_ARGUMENT;
    if ((unsigned)options->rule > MS_RULE_SINGLE) return MS_ERROR_ARGUMENT;
    ms_cell centre = {options->rows / 2, options->cols / 2}; /* none has more neighbours */
    const ms_cell *first = start ? start : &centre;
    if (!ms_is_on_board(options->rows, options->cols, first->row, first->col)) return MS_ERROR_CELL;
    int32_t cells[9], kept = ms_protected_cells(options, ms_cell_number(options, first), cells);
    return ms_cell_count(options) - (start ? kept : MS_MAX(kept, 1));
}

static int check_mines(const ms_options *options, int32_t most) {
    if (most < 0) return most;
    return options->mines < 0 || options->mines > most ? MS_ERROR_MINES : MS_OK;
}

int32_t ms_max_board_mines(const ms_options *options, const ms_cell *start) {
    int32_t most = ms_max_mines(options, start);
    if (most < 0 || start) return most;
    return ms_needs_opening(options) ? MS_ERROR_ARGUMENT : most + 1;
}

int ms_check_board_options(const ms_options *options, const ms_cell *start) {
    return check_mines(options, ms_max_board_mines(options, start));
}

int ms_check_game_options(const ms_options *options) {
    return check_mines(options, ms_max_mines(options, NULL));
}
