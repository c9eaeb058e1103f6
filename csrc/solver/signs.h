/* Finds the counting argument behind a step. ms_clue in minesweeper.h defines it. */
#ifndef MSI_SIGNS_H
#define MSI_SIGNS_H

#include "../include/minesweeper.h"

/* Sets the signs of the step's clues, which must be 0, if some signs decide all of its cells.
 * Returns the work that it did. */
int64_t msi_choose_signs(const ms_step *step, ms_clue *clues);

#endif
