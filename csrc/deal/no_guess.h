/* Boards that need no guess. */
#ifndef MSI_NO_GUESS_H
#define MSI_NO_GUESS_H

#include "../base/options.h"
#include "../solver/solvable.h"

/* Deals the first solvable board in the stream of the options' seed and index. Past the limit on
 * work, it returns MS_ERROR_TOO_HARD. The options must be checked. */
int msi_deal_no_guess(const ms_options *options, int32_t start, int64_t work_limit, uint8_t *board,
                      const ms_host *host);

/* The same in two parts, so that many boards can share a judge. Release its solver even if making
 * it fails. */
int msi_no_guess_judge(msi_judge *judge, const ms_options *options, const ms_host *host);
int msi_deal_solvable(msi_judge *judge, const ms_options *options, int32_t start,
                      int64_t work_limit, uint8_t *board);

#endif
