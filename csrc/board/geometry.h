/* Building and copying a table of neighbours, and counting by one. */
#ifndef MS_GEOMETRY_H
#define MS_GEOMETRY_H

#include "../base/grid.h"

/* Points the options at a copy of their geometry, if they have one, which *copy then owns. False if
 * memory runs out. */
bool ms_keep_geometry(ms_options *options, ms_geometry **copy);

/* As ms_count. A mine on a hole is an error. */
int ms_count_linked(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark, uint8_t *board,
                    const ms_host *host);

#endif
