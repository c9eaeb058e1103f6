/* The board of a seed, an index and a first click. */
#ifndef MS_GENERATE_H
#define MS_GENERATE_H

#include "options.h"

/* The options must be checked. */
int ms_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

/* Roughly what ms_deal costs, for deciding whether threads would pay. */
int64_t ms_deal_nanoseconds(const ms_options *options);

#endif
