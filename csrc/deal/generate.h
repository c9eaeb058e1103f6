/* The board of a seed, an index and a first click. */
#ifndef MSI_GENERATE_H
#define MSI_GENERATE_H

#include "../board/count.h"
#include "../board/place.h"
#include "no_guess.h"

/* The options must be checked. Given no host, only a puzzle (a no-guess or graded board) can fail.
 */
int msi_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

/* Roughly what msi_deal costs with this many mines, for deciding whether threads would pay. */
int64_t msi_deal_nanoseconds(const ms_options *options, int32_t mines);

/* A dealer takes orders for boards, and deals each as msi_deal would. Orders for small boards wait
 * until they make a group, whose random numbers are then drawn together in vector lanes. */
typedef struct {
    ms_options options;
    const ms_host *host;
    int64_t unpolled;
    int start_error; /* from msi_dealer_start; a flush returns it */
    int group_size;
    msi_judge judge; /* for no-guess boards */
    /* The orders that wait: */
    int waiting;
    msi_group group;
    uint8_t *boards[MSI_DRAW_LANES];
    struct msi_group_room *room; /* made for the first group */
} msi_dealer;

/* A dealer holds memory, and must be released. */
void msi_dealer_start(msi_dealer *dealer, const ms_options *options, const ms_host *host);
void msi_dealer_release(msi_dealer *dealer);

/* Deals the boards that are waiting. It must follow the last order. */
int msi_dealer_flush(msi_dealer *dealer);

/* Orders a board. A puzzle never waits, so MS_ERROR_TOO_HARD is always about this order. */
MSI_INLINE int msi_dealer_order(msi_dealer *dealer, uint64_t index, int32_t mines, int32_t start,
                                uint8_t *board) {
    dealer->group.indices[dealer->waiting] = index;
    dealer->group.mines[dealer->waiting] = mines;
    dealer->group.starts[dealer->waiting] = start;
    dealer->boards[dealer->waiting] = board;
    dealer->waiting++;
    return dealer->waiting == dealer->group_size ? msi_dealer_flush(dealer) : MS_OK;
}

#endif
