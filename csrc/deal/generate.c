#include "generate.h"

#include "../base/host.h"
#include "../board/place.h"
#include "graded.h"

#include <stdlib.h>

/* Too large for a small thread's stack. */
typedef struct ms_group_room {
    ms_band band;
    ms_draws draws;
    uint8_t *windows; /* the first cache line of `spare` */
    uint8_t spare[MS_DRAW_LANES * MS_WINDOW + MS_CACHE_LINE];
} group_room;

static bool fits_one_band(const ms_options *options) {
    return !options->geometry && ms_cell_count(options) <= MS_RUN && options->cols <= MS_NARROW;
}

int ms_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host) {
    if (options->hardest) return ms_deal_graded(options, start, board, host);
    if (options->no_guess) return ms_deal_no_guess(options, start, MS_STEPS_PER_TASK, board, host);
    ms_random random = ms_random_stream(options->seed, options->index);
    if (fits_one_band(options)) { /* placed where it is counted, which saves a copy */
        ms_band band;
        ms_band_prepare(&band, options->cols, ms_cell_count(options));
        MS_VECTOR_ALIGNED uint8_t window[MS_WINDOW];
        uint8_t *deck = ms_band_open(&band, window);
        int error = ms_place(options, start, &random, MS_DECK_MINE, deck, host);
        ms_count_decks(&band, deck, 1, &board);
        return error;
    }
    int error = ms_place(options, start, &random, MS_MINE, board, host);
    return error ? error : ms_count(ms_grid_of(options), board, MS_MINE, board, host);
}

void ms_dealer_start(ms_dealer *dealer, const ms_options *options, const ms_host *host) {
    bool small = !ms_is_puzzle(options) && fits_one_band(options);
    dealer->options = *options;
    dealer->host = host;
    dealer->unpolled = dealer->waiting = 0;
    dealer->group_size = small ? MS_DRAW_LANES : 1;
    dealer->room = NULL;
    dealer->error = options->no_guess ? ms_no_guess_judge(&dealer->judge, options, host) : MS_OK;
}

void ms_dealer_release(ms_dealer *dealer) {
    if (dealer->options.no_guess) ms_solver_release(&dealer->judge.solver);
    free(dealer->room);
}

static group_room *new_room(const ms_options *options) {
    group_room *room = malloc(sizeof *room);
    if (!room) return NULL;
    room->windows = ms_aligned(room->spare, MS_CACHE_LINE);
    ms_band_prepare(&room->band, options->cols, ms_cell_count(options));
    for (int lane = 0; lane < MS_DRAW_LANES; lane++)
        ms_band_open(&room->band, room->windows + lane * MS_WINDOW);
    return room;
}

/* Deals a group of small boards, unless there is no memory or their draws cannot be made together.
 */
static bool deal_together(ms_dealer *dealer, int count) {
    if (!dealer->room) dealer->room = new_room(&dealer->options);
    group_room *room = dealer->room;
    if (!room) return false;
    for (int lane = count; lane < MS_DRAW_LANES; lane++)
        dealer->indices[lane] = 0, dealer->starts[lane] = MS_NO_CELL;
    if (!ms_draw_ahead(&dealer->options, dealer->indices, &room->draws)) return false;
    /* Writes that miss the cache would hold up the shuffle's, which queue behind them. */
    for (int lane = 0; lane < count; lane++)
        for (int32_t at = 0; at < room->band.length; at += 64)
            MS_PREFETCH(dealer->boards[lane] + at);
    ms_place_drawn(&dealer->options, dealer->starts, &room->draws, room->windows + MS_MARGIN);
    ms_count_decks(&room->band, room->windows + MS_MARGIN, count, dealer->boards);
    return true;
}

int ms_dealer_flush(ms_dealer *dealer) {
    ms_options *options = &dealer->options;
    int count = dealer->waiting, error = dealer->error;
    dealer->waiting = 0;
    bool dealt = count > MS_DRAW_LANES / 2 && deal_together(dealer, count);
    for (int i = 0; i < count && !dealt && !error; i++) {
        options->index = dealer->indices[i];
        int32_t start = dealer->starts[i];
        error = options->no_guess ? ms_deal_solvable(&dealer->judge, options, start,
                                                     MS_STEPS_PER_TASK, dealer->boards[i])
                                  : ms_deal(options, start, dealer->boards[i], dealer->host);
    }
    bool stopped =
        ms_interrupted_after(dealer->host, &dealer->unpolled, 64 + count * ms_cell_count(options));
    return stopped ? MS_ERROR_INTERRUPTED : error;
}

typedef struct {
    const ms_options *options;
    int32_t start;
    uint8_t *boards;
    const ms_host *host;
} deal_job;

static int deal_range(void *opaque, int part, size_t first, size_t end) {
    (void)part;
    const deal_job *job = opaque;
    ms_dealer dealer;
    ms_dealer_start(&dealer, job->options, job->host);
    size_t cells = (size_t)ms_cell_count(job->options);
    int error = MS_OK;
    for (size_t i = first; i < end && !error; i++)
        error =
            ms_dealer_order(&dealer, job->options->index + i, job->start, job->boards + i * cells);
    if (!error) error = ms_dealer_flush(&dealer);
    ms_dealer_release(&dealer);
    return error;
}

int64_t ms_deal_nanoseconds(const ms_options *options) {
    int32_t cells = ms_cell_count(options);
    return ms_is_puzzle(options) ? 40 * (int64_t)cells
                                 : 40 + cells / 8 + ms_picks(cells, options->mines);
}

int ms_generate(const ms_options *options, const ms_cell *start, size_t count, uint8_t *boards,
                const ms_host *host) {
    int error = ms_check_board_options(options, start);
    if (error) return error;
    if (count == 1) return ms_deal(options, ms_cell_number(options, start), boards, host);
    deal_job job = {options, ms_cell_number(options, start), boards, host};
    int parts = ms_count_parts(host, count, ms_deal_nanoseconds(options));
    return ms_run_parts(host, parts, count, deal_range, &job);
}

int ms_place_mines(const ms_options *options, const ms_cell *start, uint8_t *mask,
                   const ms_host *host) {
    int error = ms_check_board_options(options, start);
    if (error) return error;
    int32_t first = ms_cell_number(options, start), cells = ms_cell_count(options);
    ms_random random = ms_random_stream(options->seed, options->index);
    if (!ms_is_puzzle(options)) return ms_place(options, first, &random, 1, mask, host);
    if ((error = ms_deal(options, first, mask, host))) return error;
    for (int32_t cell = 0; cell < cells; cell++) mask[cell] = mask[cell] == MS_MINE;
    return MS_OK;
}
