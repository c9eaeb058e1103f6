/* Counting each cell's neighbouring mines. */
#ifndef MSI_COUNT_H
#define MSI_COUNT_H

#include "../base/platform.h"
#include "../include/minesweeper.h"

/* Writes the board whose mines are the cells of `mines` that equal `mark`. With a mark of 1, any
 * code above 1 is an error. With MS_MINE, which counting preserves, `mines` may be `board`. */
int msi_count_board(ms_grid grid, const uint8_t *mines, uint8_t mark, uint8_t *board,
                    const ms_host *host);

/* Copies `source` to `board`; an error if it is no board. The second returns its mines. */
int msi_copy_checked(ms_grid grid, const uint8_t *source, uint8_t *board);
int32_t msi_copy_board(ms_grid grid, const uint8_t *source, uint8_t *board);

enum {
    MSI_RUN = 2048, /* the most cells counted at once, so that their sums stay in the first cache */
    MSI_NARROW = 128 /* rows up to this width are counted many to a run */
};

/* Narrow rows that are counted as one run, in a window that has a margin before and after them.
 * Boards that fit in one can share its preparation. */
typedef struct {
    uint8_t joined[MSI_RUN + 1];
    int32_t cols, length;
} msi_band;

enum { MSI_MARGIN = MSI_NARROW + 32, MSI_WINDOW = MSI_MARGIN + MSI_RUN + MSI_MARGIN };

void msi_band_prepare(msi_band *band, int32_t cols, int32_t length);

/* Blanks the margins, and returns the cells between them, which can be written again and again. */
uint8_t *msi_band_open(const msi_band *band, uint8_t *window);

/* Turns the decks of `count` windows, which lie end to end, into boards. A deck is a whole board's
 * cells, each MSI_DECK_MINE or 0, which spares counting its comparisons. */
enum { MSI_DECK_MINE = 0x11 };
void msi_count_decks(const msi_band *band, const uint8_t *decks, int count, uint8_t *const *boards);

#endif
