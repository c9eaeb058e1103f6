/* Which options make a board, and which cells a first click protects. */
#ifndef MSI_OPTIONS_H
#define MSI_OPTIONS_H

#include "flaw.h"
#include "grid.h"

/* For boards whose first click is `start`. NULL protects no cell, which an opening cannot do. */
msi_flaw msi_flaw_of_board_options(const ms_options *options, const ms_cell *start);

/* For games, which may start anywhere. */
msi_flaw msi_flaw_of_game_options(const ms_options *options);

/* For games that open `start` themselves; with NULL, the same as above. */
msi_flaw msi_flaw_of_game_at(const ms_options *options, const ms_cell *start);

/* The same as errors. The last is for batches and simulations, which have no lives. */
int msi_check_board_options(const ms_options *options, const ms_cell *start);
int msi_check_game_options(const ms_options *options);
int msi_check_game_at(const ms_options *options, const ms_cell *start);
int msi_check_one_life_options(const ms_options *options);

enum { MSI_MOST_PROTECTED = 1 + MS_MAX_NEIGHBORS };

/* Writes the cells that a first click keeps free, in ascending order, and returns how many. */
int msi_protected_cells(const ms_options *options, int32_t start,
                        int32_t cells[MSI_MOST_PROTECTED]);

/* Whether its boards must be solvable, and so are dealt with the solver's help. */
MSI_INLINE bool msi_is_puzzle(const ms_options *options) {
    return options->no_guess || options->hardest;
}

/* The protection in force, which other options can raise. */
MSI_INLINE ms_first_click msi_first_click_of(const ms_options *options) {
    return msi_is_puzzle(options) ? MS_CLICK_OPENING : options->first_click;
}

MSI_INLINE bool msi_needs_opening(const ms_options *options) {
    return msi_first_click_of(options) == MS_CLICK_OPENING;
}

MSI_INLINE ms_grid msi_grid_of(const ms_options *options) {
    return (ms_grid){options->rows, options->cols, options->geometry};
}

MSI_INLINE int32_t msi_cell_count(const ms_options *options) {
    return options->rows * options->cols;
}

MSI_INLINE int32_t msi_safe_count(const ms_options *options) {
    return msi_playable(msi_grid_of(options)) - options->mines;
}

MSI_INLINE int32_t msi_lives(const ms_options *options) {
    return MSI_MAX(options->lives, 1);
}

MSI_INLINE int32_t msi_cell_number(const ms_options *options, const ms_cell *cell) {
    return cell ? cell->row * options->cols + cell->col : MSI_NO_CELL;
}

#endif
