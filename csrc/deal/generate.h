/* The board of a seed, an index and a first click. */
#ifndef MS_GENERATE_H
#define MS_GENERATE_H

#include "../board/count.h"
#include "../board/draws.h"
#include "no_guess.h"

/* The options must be checked. Given no host, only a puzzle can fail. */
int ms_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

/* Roughly what ms_deal costs, for deciding whether threads would pay. */
int64_t ms_deal_nanoseconds(const ms_options *options);

/* Deals many boards as ms_deal would, but small ones several at a time. */
typedef struct {
    ms_options options;
    const ms_host *host;
    int64_t unpolled;
    int error, waiting, group_size;
    ms_judge judge; /* for no-guess boards */
    uint64_t indices[MS_DRAW_LANES];
    int32_t starts[MS_DRAW_LANES];
    uint8_t *boards[MS_DRAW_LANES];
    struct ms_group_room *room; /* made for the first group */
} ms_dealer;

/* A dealer holds memory, and must be released. */
void ms_dealer_start(ms_dealer *dealer, const ms_options *options, const ms_host *host);
void ms_dealer_release(ms_dealer *dealer);

/* Deals the boards that are waiting. It must follow the last order. */
int ms_dealer_flush(ms_dealer *dealer);

/* A puzzle is dealt at once, so an error is its own. */
MS_INLINE int ms_dealer_order(ms_dealer *dealer, uint64_t index, int32_t start, uint8_t *board) {
    dealer->indices[dealer->waiting] = index;
    dealer->starts[dealer->waiting] = start;
    dealer->boards[dealer->waiting] = board;
    return ++dealer->waiting == dealer->group_size ? ms_dealer_flush(dealer) : MS_OK;
}

#endif
