/* What the binding needs of an adviser beyond the public header. */
#ifndef MSI_ADVISER_H
#define MSI_ADVISER_H

#include "../include/minesweeper.h"

/* Writes a safe cell without a flag, if that takes only a moment. Otherwise it returns false, and
 * ms_adviser_hint has the answer. It cannot fail. */
bool msi_adviser_quick_hint(ms_adviser *adviser, ms_cell *cell);

#endif
