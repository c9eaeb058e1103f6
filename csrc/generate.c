#include "generate.h"

#include "count.h"
#include "host.h"
#include "place.h"

int ms_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host) {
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

static int deal_many(ms_options options, int32_t start, size_t count, uint8_t *boards,
                     const ms_host *host) {
    int32_t cells = ms_cell_count(&options);
    bool small = count >= MS_DRAW_LANES && cells <= MS_RUN && options.cols <= MS_NARROW;
    ms_band band;
    if (small) ms_band_prepare(&band, options.cols, cells);
    for (int64_t unpolled = 0; count > 0;) {
        size_t dealt = MS_DRAW_LANES;
        if (!small || count < dealt || !deal_several(&options, start, &band, boards)) {
            int error = ms_deal(&options, start, boards, host);
            if (error) return error;
            dealt = 1;
        }
        count -= dealt;
        options.index += dealt;
        boards += dealt * (size_t)cells;
        if (ms_interrupted_after(host, &unpolled, cells)) return MS_ERROR_INTERRUPTED;
    }
    return MS_OK;
}

int ms_generate(const ms_options *options, const ms_cell *start, size_t count, uint8_t *boards,
                const ms_host *host) {
    int error = ms_check_board_options(options, start);
    return error ? error : deal_many(*options, ms_cell_number(options, start), count, boards, host);
}
