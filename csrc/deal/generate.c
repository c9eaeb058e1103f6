#include "generate.h"

#include "../base/stack.h"
#include "../board/shifted_count.h"
#include "graded.h"

#include <stdlib.h>

/* What a flush costs at least, for deciding when to poll the host. */
enum { CELLS_PER_FLUSH = 64 };

/* Rough costs, for deciding whether threads would pay. */
enum { PUZZLE_NANOSECONDS_PER_CELL = 40, BOARD_NANOSECONDS = 40, CELLS_PER_NANOSECOND = 8 };

/* Where a group of small boards is shuffled and counted, each in a window of its own (count.h). It
 * is too large for a small thread's call stack. */
typedef struct msi_group_room {
    msi_draws draws;
    msi_band band;    /* for a classic board */
    uint8_t *windows; /* `spare`, aligned to a cache line */
    uint8_t spare[MSI_DRAW_LANES * MSI_BAND_WINDOW + MSI_CACHE_LINE];
} group_room;

static bool fits_window(const ms_options *options) {
    if (options->geometry) return msi_shifts_fit_window(options->geometry);
    return msi_cell_count(options) <= MSI_BAND_CELLS && options->cols <= MSI_NARROW;
}

int msi_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host) {
    if (options->hardest) return msi_deal_graded(options, start, board, host);
    if (options->no_guess) return msi_deal_no_guess(options, start, MSI_WORK_PER_TASK, board, host);
    msi_random random = msi_random_stream(options->seed, options->index);
    int error = msi_place(options, start, &random, MS_MINE, board, host);
    if (error) return error;
    return msi_count_board(msi_grid_of(options), board, MS_MINE, board, host);
}

void msi_dealer_start(msi_dealer *dealer, const ms_options *options, const ms_host *host) {
    bool in_groups = !msi_is_puzzle(options) && fits_window(options) && msi_has_lanes();
    dealer->options = *options;
    dealer->host = host;
    dealer->unpolled = 0;
    dealer->waiting = 0;
    dealer->group_size = in_groups ? MSI_DRAW_LANES : 1;
    dealer->room = NULL;
    dealer->start_error = MS_OK;
    if (options->no_guess) dealer->start_error = msi_no_guess_judge(&dealer->judge, options, host);
}

void msi_dealer_release(msi_dealer *dealer) {
    if (dealer->options.no_guess) msi_solver_release(&dealer->judge.solver);
    free(dealer->room);
}

static group_room *new_room(const ms_options *options) {
    group_room *room = malloc(sizeof *room);
    if (!room) return NULL;
    room->windows = msi_aligned(room->spare, MSI_CACHE_LINE);
    if (options->geometry) return room;
    msi_band_prepare(&room->band, options->cols, msi_cell_count(options));
    for (int lane = 0; lane < MSI_DRAW_LANES; lane++)
        msi_band_clear_margins(&room->band, room->windows + lane * MSI_BAND_WINDOW);
    return room;
}

/* Deals a group of small boards. Returns false, with none dealt, if there is no memory or their
 * draws cannot be made together. */
static bool deal_together(msi_dealer *dealer, int count) {
    if (!dealer->room) dealer->room = new_room(&dealer->options);
    group_room *room = dealer->room;
    if (!room) return false;
    for (int lane = count; lane < MSI_DRAW_LANES; lane++) { /* spare lanes shuffle any board */
        dealer->group.indices[lane] = 0;
        dealer->group.mines[lane] = dealer->group.mines[0];
        dealer->group.starts[lane] = MSI_NO_CELL;
    }
    /* Writes that miss the cache would hold up the shuffle's, which queue behind them. */
    for (int lane = 0; lane < count; lane++)
        for (int32_t at = 0; at < msi_cell_count(&dealer->options); at += MSI_CACHE_LINE)
            MSI_PREFETCH(dealer->boards[lane] + at);
    uint8_t *decks = room->windows + MSI_BAND_MARGIN;
    if (!msi_place_group(&dealer->options, &dealer->group, &room->draws, decks)) return false;
    if (dealer->options.geometry)
        msi_count_shifted_decks(dealer->options.geometry, decks, count, dealer->boards);
    else
        msi_count_decks(&room->band, decks, count, dealer->boards);
    return true;
}

static int deal_one_by_one(msi_dealer *dealer, int count) {
    ms_options *options = &dealer->options;
    int error = dealer->start_error;
    for (int i = 0; i < count && !error; i++) {
        options->index = dealer->group.indices[i];
        options->mines = dealer->group.mines[i];
        int32_t start = dealer->group.starts[i];
        uint8_t *board = dealer->boards[i];
        if (options->no_guess)
            error = msi_deal_solvable(&dealer->judge, options, start, MSI_WORK_PER_TASK, board);
        else
            error = msi_deal(options, start, board, dealer->host);
    }
    return error;
}

int msi_dealer_flush(msi_dealer *dealer) {
    int count = dealer->waiting;
    dealer->waiting = 0;
    /* A group shuffles in every lane, so it pays only when most of them are wanted. */
    bool dealt = false;
    if (count > MSI_DRAW_LANES / 2) dealt = deal_together(dealer, count);
    int error = dealt ? MS_OK : deal_one_by_one(dealer, count);

    int64_t cells = CELLS_PER_FLUSH + count * msi_cell_count(&dealer->options);
    if (msi_interrupted_after(dealer->host, &dealer->unpolled, cells)) return MS_ERROR_INTERRUPTED;
    return error;
}

int64_t msi_deal_nanoseconds(const ms_options *options, int32_t mines) {
    int32_t cells = msi_cell_count(options);
    if (msi_is_puzzle(options)) return PUZZLE_NANOSECONDS_PER_CELL * (int64_t)cells;
    return BOARD_NANOSECONDS + cells / CELLS_PER_NANOSECOND + msi_picks(cells, mines);
}

typedef struct {
    const ms_options *options;
    const int32_t *mines;
    const ms_cell *starts;          /* or NULL */
    size_t mine_count, start_count; /* one for all, or one for each */
    uint8_t *boards;
    const ms_host *host;
    size_t *faults; /* for each part, the board whose puzzle was not found; or NULL */
} deal_job;

static int32_t mines_of(const deal_job *job, size_t index) {
    return job->mines[msi_one_or_each(job->mine_count, index)];
}

static const ms_cell *start_of(const deal_job *job, size_t index) {
    return job->starts ? job->starts + msi_one_or_each(job->start_count, index) : NULL;
}

static int deal_range(void *opaque, int part, size_t first, size_t end) {
    const deal_job *job = opaque;
    const ms_options *options = job->options;
    msi_dealer dealer;
    msi_dealer_start(&dealer, options, job->host);
    size_t cells = (size_t)msi_cell_count(options);
    int error = MS_OK;
    for (size_t i = first; i < end && !error; i++) {
        int32_t start = msi_cell_number(options, start_of(job, i));
        uint8_t *board = job->boards + i * cells;
        error = msi_dealer_order(&dealer, options->index + i, mines_of(job, i), start, board);
        if (error == MS_ERROR_TOO_HARD && job->faults) job->faults[part] = i;
    }
    if (!error) error = msi_dealer_flush(&dealer);
    msi_dealer_release(&dealer);
    return error;
}

int ms_generate(const ms_options *options, const ms_cell *start, size_t count, uint8_t *boards,
                const ms_host *host) {
    int error = msi_check_board_options(options, start);
    if (error) return error;
    if (count == 1) return msi_deal(options, msi_cell_number(options, start), boards, host);
    deal_job job = {
        .options = options,
        .mines = &options->mines,
        .starts = start,
        .mine_count = 1,
        .start_count = 1,
        .boards = boards,
        .host = host,
    };
    int parts = msi_count_parts(host, count, msi_deal_nanoseconds(options, options->mines));
    return msi_run_parts(host, parts, count, deal_range, &job);
}

/* Checks the options, and then each board's mines and start. */
static int check_each(const deal_job *job, size_t count, size_t *fault) {
    ms_options options = *job->options;
    int32_t room_or_error = ms_max_mines(&options, NULL);
    if (room_or_error < 0) return msi_blame(room_or_error, count, fault);
    if (!job->starts && msi_needs_opening(&options))
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    for (size_t i = 0; i < count; i++) {
        options.mines = mines_of(job, i);
        int error = msi_check_board_options(&options, start_of(job, i));
        if (error) return msi_blame(error, i, fault);
    }
    return MS_OK;
}

int ms_generate_each(const ms_options *options, size_t count, const int32_t *mines,
                     size_t mine_count, const ms_cell *starts, size_t start_count, uint8_t *boards,
                     size_t *fault, const ms_host *host) {
    bool starts_fit = start_count == 0 || msi_is_one_or_each(start_count, count);
    if (!starts_fit || !msi_is_one_or_each(mine_count, count))
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    size_t faults[MSI_MOST_PARTS];
    deal_job job = {
        .options = options,
        .mines = mines,
        .starts = start_count ? starts : NULL,
        .mine_count = mine_count,
        .start_count = start_count,
        .boards = boards,
        .host = host,
        .faults = faults,
    };
    int error = check_each(&job, count, fault);
    if (error || count == 0) return error;

    int parts = msi_count_parts(host, count, msi_deal_nanoseconds(options, mines[0]));
    for (int part = 0; part < parts; part++) faults[part] = count;
    error = msi_run_parts(host, parts, count, deal_range, &job);
    if (!error) return MS_OK;
    size_t first_fault = count;
    if (error == MS_ERROR_TOO_HARD) {
        for (int part = 0; part < parts; part++) first_fault = MSI_MIN(first_fault, faults[part]);
    }
    return msi_blame(error, first_fault, fault);
}

int ms_place_mines(const ms_options *options, const ms_cell *start, uint8_t *mask,
                   const ms_host *host) {
    int error = msi_check_board_options(options, start);
    if (error) return error;
    int32_t start_cell = msi_cell_number(options, start);
    if (!msi_is_puzzle(options)) {
        msi_random random = msi_random_stream(options->seed, options->index);
        return msi_place(options, start_cell, &random, 1, mask, host);
    }
    /* A puzzle is dealt as a whole board, which then loses its numbers. */
    error = msi_deal(options, start_cell, mask, host);
    if (error) return error;
    int32_t cells = msi_cell_count(options);
    for (int32_t cell = 0; cell < cells; cell++) mask[cell] = (mask[cell] == MS_MINE);
    return MS_OK;
}
