/* Boards of a chosen difficulty. */
#ifndef MS_GRADED_H
#define MS_GRADED_H

#include "../base/options.h"

/* The options must be checked. */
int ms_deal_graded(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

#endif
