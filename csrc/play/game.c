/* A game's life: making, copying, resetting and freeing it. */
#include "../board/count.h"
#include "../board/geometry.h"
#include "../deal/generate.h"
#include "game_state.h"

#include <stdlib.h>

enum { INITIAL_MOVE_CAPACITY = 64 };

/* Allocates what a game owns besides its grids. Returns false if memory runs out. */
static bool allocate_parts(ms_game *game) {
    ms_options *options = &game->field.options;
    if (!msi_keep_geometry(options, &game->geometry)) return false;
    if (!msi_flood_init(&game->flood, msi_grid_of(options))) return false;
    /* With a patch for each word of the board, a reset never needs more memory. */
    size_t patches = INITIAL_MOVE_CAPACITY + msi_patches_per_move(options);
    return msi_history_reserve(&game->history, INITIAL_MOVE_CAPACITY, patches);
}

/* Returns NULL if memory runs out. The view and the board are left unwritten. */
static ms_game *allocate(const ms_options *options) {
    size_t cells = (size_t)msi_cell_count(options);
    ms_game *game = malloc(sizeof *game + 2 * (cells + MSI_CACHE_LINE));
    if (!game) return NULL;
    memset(game, 0, sizeof *game);
    game->field.options = *options;
    game->field.view = msi_aligned(game->grids, MSI_CACHE_LINE);
    game->field.board = msi_aligned(game->field.view + cells, MSI_CACHE_LINE);
    game->field.flood = &game->flood;
    game->start = MSI_NO_CELL;
    if (allocate_parts(game)) return game;
    ms_game_free(game);
    return NULL;
}

/* Gives the game to the caller, or frees it if there was an error. */
static int hand_over(ms_game *game, int error, ms_game **out) {
    if (error)
        ms_game_free(game);
    else
        *out = game;
    return error;
}

/* Shows `view`, or hides everything for NULL. */
static int show_view(ms_game *game, const uint8_t *view) {
    int32_t flags = msi_adopt_view(&game->field, view);
    if (flags < 0) return flags;
    game->flags = flags;
    return MS_OK;
}

static int remember_start(ms_game *game, const uint8_t *view) {
    game->start_view = malloc(msi_game_cells(game));
    if (!game->start_view) return MS_ERROR_MEMORY;
    memcpy(game->start_view, view, msi_game_cells(game));
    return MS_OK;
}

static int set_board(ms_game *game, const uint8_t *board) {
    ms_options *options = &game->field.options;
    int32_t mines = msi_copy_board(msi_grid_of(options), board, game->field.board);
    if (mines < 0) return mines;
    if (!game->fixed_board) return mines == options->mines ? MS_OK : MS_ERROR_MINES;
    options->mines = mines;
    return msi_check_game_options(options) == MS_OK ? MS_OK : MS_ERROR_MINES;
}

/* `board` is NULL if it is still to be dealt, and `view` is NULL if it is all hidden. */
static int set_position(ms_game *game, const uint8_t *board, const uint8_t *view) {
    if (board) {
        int error = set_board(game, board);
        if (error) return error;
    } else if (view) {
        /* Against a hidden board, only a view with nothing open is accepted. */
        msi_hide_all(msi_grid_of(&game->field.options), game->field.board);
    }
    int error = show_view(game, view);
    if (error) return error;
    if (view && game->start != MSI_NO_CELL && !msi_is_open_safe(game->field.view[game->start]))
        return MS_ERROR_VIEW;
    return view ? remember_start(game, game->field.view) : MS_OK;
}

static int create(const ms_options *options, const ms_cell *start, bool fixed_board,
                  const uint8_t *board, const uint8_t *view, ms_game **out) {
    int error = msi_check_game_at(options, start);
    if (error) return error;
    ms_game *game = allocate(options);
    if (!game) return MS_ERROR_MEMORY;
    game->start = msi_cell_number(options, start);
    game->fixed_board = fixed_board;
    game->dealt = board != NULL;
    return hand_over(game, set_position(game, board, view), out);
}

int ms_game_new(const ms_options *options, ms_game **game) {
    return create(options, NULL, false, NULL, NULL, game);
}

int ms_game_new_at(const ms_options *options, const ms_cell *start, ms_game **out,
                   const ms_host *host) {
    if (!start) return ms_game_new(options, out);
    ms_game *game;
    int error = create(options, start, false, NULL, NULL, &game);
    if (error) return error;
    error = ms_game_restart(game, options->seed, options->index, host);
    msi_history_nothing_changed(&game->history);
    return hand_over(game, error, out);
}

int ms_game_resume(const ms_options *options, const uint8_t *board, const uint8_t *view,
                   ms_game **game) {
    return create(options, NULL, false, board, view, game);
}

int ms_game_resume_at(const ms_options *options, const ms_cell *start, const uint8_t *board,
                      const uint8_t *view, ms_game **game) {
    if (start && !board) return MS_ERROR_BOARD;
    if (start && !view) return MS_ERROR_VIEW;
    return create(options, start, false, board, view, game);
}

int ms_game_from_board(const ms_options *options, const uint8_t *board, const uint8_t *view,
                       ms_game **game) {
    if (!board) return MS_ERROR_BOARD;
    /* The options that say how to deal do not apply. */
    ms_options given = *options;
    given.mines = 0;
    given.no_guess = false;
    given.easiest = MS_UNGRADED;
    given.hardest = MS_UNGRADED;
    given.first_click = MS_CLICK_ANY;
    return create(&given, NULL, true, board, view, game);
}

int ms_game_copy(const ms_game *game, bool history, ms_game **out) {
    ms_game *copy = allocate(&game->field.options);
    if (!copy) return MS_ERROR_MEMORY;
    memcpy(copy->field.view, game->field.view, msi_game_cells(game));
    if (game->dealt) memcpy(copy->field.board, game->field.board, msi_game_cells(game));
    copy->field.safe_left = game->field.safe_left;
    copy->field.lives_left = game->field.lives_left;
    copy->field.status = game->field.status;
    copy->start = game->start;
    copy->flags = game->flags;
    copy->fixed_board = game->fixed_board;
    copy->dealt = game->dealt;
    /* A copy without the history starts from the present view. */
    const uint8_t *start = history ? game->start_view : game->field.view;
    int error = start ? remember_start(copy, start) : MS_OK;
    if (history && !msi_history_copy(&copy->history, &game->history)) error = MS_ERROR_MEMORY;
    return hand_over(copy, error, out);
}

void ms_game_free(ms_game *game) {
    if (!game) return;
    msi_history_release(&game->history);
    msi_flood_release(&game->flood);
    free(game->start_view);
    free(game->geometry);
    free(game);
}

/* A bit for each cell of the word at `first` that differs from the start view. */
static uint64_t changed_since_start(const ms_game *game, int32_t first, int32_t cells_left) {
    const uint8_t *view = game->field.view + first;
    if (!game->start_view) {
        uint64_t hidden = msi_match(view, cells_left, MS_HIDDEN);
        uint64_t holes = msi_match(view, cells_left, MS_VOID);
        return msi_low_bits(cells_left) & ~(hidden | holes);
    }
    const uint8_t *start = game->start_view + first;
    int32_t count = MSI_MIN(cells_left, 64);
    uint8_t differences[64] = {0};
    for (int32_t i = 0; i < count; i++) differences[i] = view[i] ^ start[i];
    return ~msi_match(differences, 64, 0);
}

/* Empties the history, leaving as its last change the cells that differ from the start view. */
static void record_reset(ms_game *game) {
    msi_history *history = &game->history;
    history->record_count = 0;
    history->patch_count = 0;
    msi_history_nothing_changed(history);
    int32_t cells = (int32_t)msi_game_cells(game);
    for (int32_t first = 0; first < cells; first += 64) {
        uint64_t changed = changed_since_start(game, first, cells - first);
        history->patches[history->changed_end++] = (msi_patch){changed, first / 64};
    }
}

/* Deals the board of this seed and index, and makes its opened start the start view. All that can
 * fail happens on grids of its own, so after an error the game is as it was. */
static int deal_and_open_start(ms_game *game, uint64_t seed, uint64_t index, const ms_host *host) {
    msi_field next = game->field;
    next.options.seed = seed;
    next.options.index = index;
    next.board = malloc(msi_game_cells(game));
    next.view = malloc(msi_game_cells(game));
    next.patches = msi_history_begin(&game->history, msi_patches_per_move(&next.options));
    int32_t result = MS_ERROR_MEMORY;
    if (next.board && next.view && next.patches)
        result = msi_deal(&next.options, game->start, next.board, host);
    if (result >= 0) {
        msi_adopt_view(&next, NULL);
        result = msi_reveal(&next, game->start, host);
    }
    if (result >= 0) {
        memcpy(game->field.board, next.board, msi_game_cells(game));
        free(game->start_view);
        game->start_view = next.view;
        game->dealt = true;
    } else {
        free(next.view);
    }
    free(next.board);
    return result < 0 ? result : MS_OK;
}

int ms_game_restart(ms_game *game, uint64_t seed, uint64_t index, const ms_host *host) {
    if (game->start != MSI_NO_CELL) {
        int error = deal_and_open_start(game, seed, index, host);
        if (error) return error;
    } else if (!game->fixed_board) {
        free(game->start_view);
        game->start_view = NULL;
        game->dealt = false;
    }
    game->field.options.seed = seed;
    game->field.options.index = index;
    game->rewinds++;
    record_reset(game);
    show_view(game, game->start_view);
    return MS_OK;
}

void ms_game_reset(ms_game *game, uint64_t seed, uint64_t index) {
    ms_game_restart(game, seed, index, NULL);
}

uint64_t msi_game_next_index(const ms_game *game) {
    uint64_t index = game->field.options.index;
    return game->fixed_board ? index : index + 1;
}
