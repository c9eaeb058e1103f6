/* The first cell at fault in a grid that a faster check has refused. */
#ifndef MSI_FLAWS_H
#define MSI_FLAWS_H

#include "../base/flaw.h"
#include "../base/grid.h"

/* Each takes a checked grid, and returns MSI_FLAWLESS if it finds nothing. */
msi_flaw msi_flaw_of_mask(ms_grid grid, const uint8_t *mask);
msi_flaw msi_flaw_of_board(ms_grid grid, const uint8_t *board);

/* Unless `board` is NULL, the view must be one of that board. */
msi_flaw msi_flaw_of_view(ms_grid grid, const uint8_t *view, const uint8_t *board);

#endif
