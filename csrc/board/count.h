/* Counting each cell's neighbouring mines. */
#ifndef MSI_COUNT_H
#define MSI_COUNT_H

#include "../base/platform.h"
#include "../include/minesweeper.h"

/* The one place where counting relies on the order of the codes. A kernel gives a mine a sum above
 * MS_MINE, so that a minimum, which is one vector instruction, turns any sum into its code. */
_Static_assert((int)MS_MINE > (int)MS_MAX_NEIGHBORS, "a minimum must leave every number as it is");

MSI_INLINE uint8_t msi_code_of_sum(uint8_t sum) {
    return MSI_MIN(sum, (uint8_t)MS_MINE);
}

/* The same, but MS_VOID for a hole, by a maximum. */
_Static_assert(MS_VOID > MS_MINE, "a maximum must turn any code of a sum into MS_VOID");

MSI_INLINE uint8_t msi_code_or_void(uint8_t sum, bool is_hole) {
    uint8_t code = msi_code_of_sum(sum);
    uint8_t least = is_hole ? MS_VOID : 0;
    return MSI_MAX(code, least);
}

/* A mask has this for a mine, and 0 elsewhere. */
enum { MSI_MASK_MINE = 1 };

/* Writes the board whose mines are the cells of `mines` that equal `mark`. With MSI_MASK_MINE, any
 * code but that and 0 is an error. With MS_MINE, `mines` and `board` may be the same array. */
int msi_count_board(ms_grid grid, const uint8_t *mines, uint8_t mark, uint8_t *board,
                    const ms_host *host);

/* Copies `source` to `board`. Returns MS_ERROR_BOARD if it is not a valid board. */
int msi_copy_checked(ms_grid grid, const uint8_t *source, uint8_t *board);

/* As msi_copy_checked, but returns the number of mines if all is well. */
int32_t msi_copy_board(ms_grid grid, const uint8_t *source, uint8_t *board);

enum {
    MSI_BAND_CELLS =
        2048,        /* the most cells counted at once, so that their sums stay in the L1 cache */
    MSI_NARROW = 128 /* rows up to this width are counted many to a run */
};

/* A band is several narrow rows that are counted as one run of cells, as if they were one long
 * row. Boards of one size that fit in a band can share it. With three columns:
 *
 *     cell     0 1 2 3 4 5
 *     joined   . # # . # # .
 */
typedef struct {
    uint8_t joined[MSI_BAND_CELLS +
                   1]; /* a mask: 0 at the start of a row, where no cell is to the left */
    int32_t cols, length;
} msi_band;

/* A band's cells lie in a window, between two margins that hold the rows above and below. A margin
 * needs a row and one cell more, and is rounded up to whole vectors. */
enum {
    MSI_BAND_MARGIN = MSI_NARROW + 32,
    MSI_BAND_WINDOW = MSI_BAND_MARGIN + MSI_BAND_CELLS + MSI_BAND_MARGIN
};

void msi_band_prepare(msi_band *band, int32_t cols, int32_t length);

/* Blanks the margins, and returns the cells between them, which can be written again and again. */
uint8_t *msi_band_clear_margins(const msi_band *band, uint8_t *window);

/* A deck is a whole board's cells, in a window, each MSI_DECK_MINE or 0. Such cells can be added up
 * without comparing them first: the low four bits count the mine for its neighbours, and the high
 * four mark its own cell. */
enum { MSI_DECK_MINE = 0x11, MSI_DECK_COUNT = 0x0f };

/* Turns the decks of `count` windows, which lie end to end, into boards. */
void msi_count_decks(const msi_band *band, const uint8_t *decks, int count, uint8_t *const *boards);

#endif
