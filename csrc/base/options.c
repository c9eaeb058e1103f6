#include "options.h"

ms_options ms_default_options(int32_t rows, int32_t cols, int32_t mines) {
    return (ms_options){.rows = rows, .cols = cols, .mines = mines, .first_click = MS_CLICK_SAFE};
}

ms_grid ms_default_grid(int32_t rows, int32_t cols) {
    return (ms_grid){.rows = rows, .cols = cols};
}

int msi_protected_cells(const ms_options *options, int32_t start,
                        int32_t cells[MSI_MOST_PROTECTED]) {
    if (start == MSI_NO_CELL || msi_first_click_of(options) == MS_CLICK_ANY) return 0;
    int count = msi_needs_opening(options) ? msi_neighbors(msi_grid_of(options), start, cells) : 0;
    int place = count; /* of the start, among its neighbours */
    for (; place > 0 && cells[place - 1] > start; place--) cells[place] = cells[place - 1];
    cells[place] = start;
    return count + 1;
}

static msi_flaw_kind flaw_of_grades(const ms_options *options) {
    if (options->easiest == MS_UNGRADED && options->hardest == MS_UNGRADED) return MSI_FLAWLESS;
    if (options->easiest < MS_EASY || options->hardest > MS_EXTREME) return MSI_UNKNOWN_OPTION;
    if (options->no_guess) return MSI_NO_GUESS_WITH_GRADES;
    return options->easiest > options->hardest ? MSI_GRADES_OUT_OF_ORDER : MSI_FLAWLESS;
}

/* Checks all but the number of mines. */
static msi_flaw_kind flaw_of_settings(const ms_options *options, const ms_cell *start) {
    ms_grid grid = msi_grid_of(options);
    if (!msi_is_size(grid.rows, grid.cols)) return MSI_BAD_SIZE;
    if (msi_check_grid(grid)) return MSI_OTHER_SIZE_THAN_GEOMETRY;
    if ((unsigned)options->first_click > MS_CLICK_OPENING) return MSI_UNKNOWN_OPTION;
    if ((unsigned)options->rule > MS_RULE_SINGLE || options->lives < 0) return MSI_UNKNOWN_OPTION;
    if (options->rule == MS_RULE_LOCAL && grid.geometry) return MSI_LOCAL_RULE_ON_GEOMETRY;
    msi_flaw_kind flaw = flaw_of_grades(options);
    if (flaw != MSI_FLAWLESS) return flaw;
    return start && !msi_can_start(grid, *start) ? MSI_BAD_START : MSI_FLAWLESS;
}

static int error_of(msi_flaw_kind flaw) {
    switch (flaw) {
    case MSI_FLAWLESS:
        return MS_OK;
    case MSI_BAD_SIZE:
    case MSI_OTHER_SIZE_THAN_GEOMETRY:
        return MS_ERROR_SIZE;
    case MSI_BAD_START:
        return MS_ERROR_CELL;
    case MSI_MINES_DO_NOT_FIT:
        return MS_ERROR_MINES;
    default:
        return MS_ERROR_ARGUMENT;
    }
}

/* With no start, there must be room for the worst one, and for at least one safe cell. */
static int32_t room_for_mines(const ms_options *options, const ms_cell *start) {
    ms_grid grid = msi_grid_of(options);
    int32_t first = start ? msi_cell_number(options, start) : msi_most_connected(grid);
    int32_t cells[MSI_MOST_PROTECTED];
    int32_t kept_free = msi_protected_cells(options, first, cells);
    return msi_playable(grid) - (start ? kept_free : MSI_MAX(kept_free, 1));
}

int32_t ms_max_mines(const ms_options *options, const ms_cell *start) {
    int error = error_of(flaw_of_settings(options, start));
    return error ? error : room_for_mines(options, start);
}

static msi_flaw flaw_of_mines(const ms_options *options, int32_t room) {
    bool fit = options->mines >= 0 && options->mines <= room;
    return (msi_flaw){fit ? MSI_FLAWLESS : MSI_MINES_DO_NOT_FIT, MSI_NO_CELL, room};
}

msi_flaw msi_flaw_of_board_options(const ms_options *options, const ms_cell *start) {
    msi_flaw_kind flaw = flaw_of_settings(options, start);
    if (flaw != MSI_FLAWLESS) return (msi_flaw){.kind = flaw};
    if (start) return flaw_of_mines(options, room_for_mines(options, start));
    if (msi_needs_opening(options)) return (msi_flaw){.kind = MSI_OPENING_WITHOUT_START};
    return flaw_of_mines(options, msi_playable(msi_grid_of(options)));
}

msi_flaw msi_flaw_of_game_options(const ms_options *options) {
    msi_flaw_kind flaw = flaw_of_settings(options, NULL);
    if (flaw != MSI_FLAWLESS) return (msi_flaw){.kind = flaw};
    return flaw_of_mines(options, room_for_mines(options, NULL));
}

msi_flaw msi_flaw_of_game_at(const ms_options *options, const ms_cell *start) {
    if (!start) return msi_flaw_of_game_options(options);
    if (msi_first_click_of(options) == MS_CLICK_ANY)
        return (msi_flaw){.kind = MSI_UNPROTECTED_START};
    return msi_flaw_of_board_options(options, start);
}

int msi_check_board_options(const ms_options *options, const ms_cell *start) {
    return error_of(msi_flaw_of_board_options(options, start).kind);
}

int msi_check_game_options(const ms_options *options) {
    return error_of(msi_flaw_of_game_options(options).kind);
}

int msi_check_game_at(const ms_options *options, const ms_cell *start) {
    return error_of(msi_flaw_of_game_at(options, start).kind);
}

int msi_check_one_life_options(const ms_options *options) {
    return options->lives > 1 ? MS_ERROR_ARGUMENT : msi_check_game_options(options);
}
