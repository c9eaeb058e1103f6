/* Counting each cell's neighbouring mines. */
#ifndef MS_COUNT_H
#define MS_COUNT_H

#include "../base/platform.h"
#include "../include/minesweeper.h"

/* Writes the board whose mines are the cells of `grid` that equal `mark`. With a mark of 1, any
 * code above 1 is an error. With MS_MINE, which counting preserves, `grid` may be `board`. */
int ms_count(int32_t rows, int32_t cols, const uint8_t *grid, uint8_t mark, uint8_t *board,
             const ms_host *host);

/* Copies `source` to `board`, and returns its number of mines, or an error if it is no board. */
int32_t ms_copy_board(int32_t rows, int32_t cols, const uint8_t *source, uint8_t *board);

enum {
    MS_RUN = 2048,  /* the most cells counted at once, so that their sums stay in the first cache */
    MS_NARROW = 128 /* rows up to this width are counted many to a run */
};

/* A band of narrow rows between two margins. Boards that fit in one can share its preparation. */
typedef struct {
    MS_VECTOR_ALIGNED uint8_t window[MS_NARROW + MS_RUN + MS_NARROW];
    uint8_t joined[MS_RUN + 1];
    int32_t cols, length;
} ms_band;

MS_INLINE uint8_t *ms_band_cells(ms_band *band) {
    return band->window + MS_NARROW;
}

/* Blanks the margins. The caller then writes `length` cells between them, as often as it likes. */
void ms_band_prepare(ms_band *band, int32_t cols, int32_t length);
int ms_band_count(ms_band *band, uint8_t mark, uint8_t *board);

#endif
