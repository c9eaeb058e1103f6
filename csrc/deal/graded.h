/* Boards of a chosen difficulty. */
#ifndef MSI_GRADED_H
#define MSI_GRADED_H

#include "../base/options.h"

/* Searches for the low end of the range, and failing that for each higher grade in turn. The
 * options must be checked. */
int msi_deal_graded(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host);

/* The first of those searches alone, with a limit of the caller's choice. */
int msi_search_graded(const ms_options *options, int32_t start, int64_t work_limit, uint8_t *board,
                      const ms_host *host);

#endif
