/* The exact solver's first stage. solver.h explains the method. */
#ifndef MSI_SWEEP_H
#define MSI_SWEEP_H

#include "solver_state.h"

/* Finds the boxes and components, and builds their graphs. It sets each box's can_be_safe and
 * can_be_mine from the clues alone, without the total of mines. Returns MS_ERROR_CONTRADICTION if
 * no layout fits the clues. */
int msi_sweep(msi_solver *solver);

/* After a sweep or weighing: whether a box's cells are all mines in every layout, or all safe. */
MSI_INLINE bool msi_box_is_certain(const msi_box *box) {
    return !box->can_be_mine || !box->can_be_safe;
}

#endif
