/* The board of a seed, an index and a first click. */
#ifndef MS_GENERATE_H
#define MS_GENERATE_H

#include "options.h"

/* The options must be checked. */
int ms_deal(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

#endif
