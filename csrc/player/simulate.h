/* What the binding needs of a simulation beyond the public header. */
#ifndef MSI_SIMULATE_H
#define MSI_SIMULATE_H

#include "../include/minesweeper.h"

/* Where the player likes to start. The options must be checked. */
ms_cell msi_first_cell(const ms_options *options);

#endif
