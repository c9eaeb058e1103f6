/* Boards that need no guess. */
#ifndef MS_NO_GUESS_H
#define MS_NO_GUESS_H

#include "../base/options.h"
#include "../solver/solvable.h"

/* The first solvable board in the stream of the options' seed and index. They must be checked. */
int ms_deal_solvable(ms_judge *judge, const ms_options *options, int32_t start, uint8_t *board);

#endif
