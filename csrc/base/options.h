/* Which options make a board, and which cells a first click protects. */
#ifndef MS_OPTIONS_H
#define MS_OPTIONS_H

#include "grid.h"

/* For boards whose first click is `start`, or NULL for none, which an opening cannot do without. */
int32_t ms_max_board_mines(const ms_options *options, const ms_cell *start);
int ms_check_board_options(const ms_options *options, const ms_cell *start);

/* For games, which may start anywhere. */
int ms_check_game_options(const ms_options *options);
int ms_check_one_life_options(const ms_options *options);

/* Writes the protected cells in ascending order, and returns how many there are. */
int ms_protected_cells(const ms_options *options, int32_t start, int32_t cells[9]);

/* Whether its boards must be solvable, and so are dealt with the solver's help. */
MS_INLINE bool ms_is_puzzle(const ms_options *options) {
    return options->no_guess || options->hardest;
}

/* The protection in force, which other options can raise. */
MS_INLINE ms_first_click ms_first_click_of(const ms_options *options) {
    return ms_is_puzzle(options) ? MS_CLICK_OPENING : options->first_click;
}

MS_INLINE bool ms_needs_opening(const ms_options *options) {
    return ms_first_click_of(options) == MS_CLICK_OPENING;
}

MS_INLINE ms_grid ms_grid_of(const ms_options *options) {
    return (ms_grid){options->rows, options->cols, options->geometry};
}

MS_INLINE int32_t ms_cell_count(const ms_options *options) {
    return options->rows * options->cols;
}

MS_INLINE int32_t ms_safe_count(const ms_options *options) {
    return ms_playable(ms_grid_of(options)) - options->mines;
}

MS_INLINE int32_t ms_lives(const ms_options *options) {
    return MS_MAX(options->lives, 1);
}

MS_INLINE int32_t ms_cell_number(const ms_options *options, const ms_cell *cell) {
    return cell ? cell->row * options->cols + cell->col : MS_NO_CELL;
}

#endif
