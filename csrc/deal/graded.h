/* Boards of a chosen difficulty. */
#ifndef MS_GRADED_H
#define MS_GRADED_H

#include "../base/options.h"

/* Searches for the low end of the range, and failing that for each higher grade in turn. The
 * options must be checked. */
int ms_deal_graded(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

/* The first of those searches alone, within a work limit of `steps`. */
int ms_search_graded(const ms_options *options, int32_t start, int64_t steps, uint8_t *board,
                     const ms_host *host);

#endif
