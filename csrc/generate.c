#include "generate.h"

#include "count.h"
#include "host.h"
#include "place.h"
#include "solver/solvable.h"

int ms_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host) {
    if (options->no_guess) return ms_deal_solvable(options, start, board, host);
    ms_random random = ms_random_stream(options->seed, options->index);
    int error = ms_place(options, start, &random, MS_MINE, board, host);
    return error ? error : ms_count(options->rows, options->cols, board, MS_MINE, board, host);
}

/* Deals MS_DRAW_LANES boards from options->index on, or returns false. */
static bool deal_several(const ms_options *options, int32_t start, ms_band *band, uint8_t *boards) {
    ms_draws draws;
    if (!ms_draw_ahead(options, &draws)) return false;
    for (int lane = 0; lane < MS_DRAW_LANES; lane++) {
        ms_place_drawn(options, start, &draws, lane, MS_MINE, band->window + MS_NARROW);
        ms_band_count(band, MS_MINE, boards + lane * band->length);
    }
    return true;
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
    ms_options options = *job->options;
    int32_t cells = ms_cell_count(&options);
    bool small = !options.no_guess && end - first >= MS_DRAW_LANES && cells <= MS_RUN &&
                 options.cols <= MS_NARROW;
    ms_band band;
    if (small) ms_band_prepare(&band, options.cols, cells);
    for (int64_t unpolled = 0; first < end;) {
        uint8_t *board = job->boards + first * (size_t)cells;
        options.index = job->options->index + first;
        if (small && end - first >= MS_DRAW_LANES &&
            deal_several(&options, job->start, &band, board)) {
            first += MS_DRAW_LANES;
        } else {
            int error = ms_deal(&options, job->start, board, job->host);
            if (error) return error;
            first++;
        }
        if (ms_interrupted_after(job->host, &unpolled, cells)) return MS_ERROR_INTERRUPTED;
    }
    return MS_OK;
}

int64_t ms_deal_nanoseconds(const ms_options *options) {
    int32_t cells = ms_cell_count(options);
    return options->no_guess ? 200 * (int64_t)cells
                             : 40 + cells / 8 + ms_picks(cells, options->mines);
}

int ms_generate(const ms_options *options, const ms_cell *start, size_t count, uint8_t *boards,
                const ms_host *host) {
    int error = ms_check_board_options(options, start);
    if (error) return error;
    deal_job job = {options, ms_cell_number(options, start), boards, host};
    int parts = ms_count_parts(host, count, ms_deal_nanoseconds(options));
    return ms_run_parts(host, parts, count, deal_range, &job);
}
