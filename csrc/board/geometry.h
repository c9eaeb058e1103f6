/* Building and copying a table of neighbours, and counting by one. */
#ifndef MSI_GEOMETRY_H
#define MSI_GEOMETRY_H

#include "../base/grid.h"

/* Points the options at a copy of their geometry, if they have one, which *copy then owns. False if
 * memory runs out. */
bool msi_keep_geometry(ms_options *options, ms_geometry **copy);

/* Writes `new_mark` in `marked` where `mines` has `mark`, and 0 elsewhere. The two may be the same
 * array. False if a mine is on a hole, or if a mask (MSI_MASK_MINE) has any other code but 0. */
bool msi_mark_mines(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                    uint8_t new_mark, uint8_t *marked);

/* As msi_count_board. A mine on a hole is an error. */
int msi_count_linked(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                     uint8_t *board, const ms_host *host);

#endif
