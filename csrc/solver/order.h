/* Chooses the order in which to sweep a component that has proved wide in the usual one. */
#ifndef MSI_ORDER_H
#define MSI_ORDER_H

#include "boxes.h"

/* How to sweep a component. */
typedef struct {
    int32_t first_clue;
    const msi_order *order; /* NULL for the usual one */
} msi_route;

/* Takes back all that has been built of the newest component, which holds `clue`. It lists the
 * component's clues in the solver's `members`. */
int msi_abandon_component(msi_solver *solver, int32_t clue);

/* After msi_abandon_component: replaces the route by another, if one promises a much smaller graph.
 */
int msi_improve_route(msi_solver *solver, msi_route *route);

#endif
