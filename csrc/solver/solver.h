/* The exact solver, which counts the layouts that fit a position.
 *
 * Unknown cells that lie beside the same clues form a "box". Boxes that are joined by clues form a
 * "component", and all the components together are the "frontier". Here a to d are unknown:
 *
 *     a b c d          The boxes are {a}, {b, c} and {d}, and they form one component.
 *       1 1
 *
 * The solver works in three stages, each of which needs the one before.
 *
 * 1. The sweep (sweep.h) goes through a component's boxes, and tries each number of mines in each.
 *    Partial layouts that leave every clue with the same need can be completed in the same ways, so
 *    they share one node. This is dynamic programming, and it gives a graph with a layer of nodes
 *    after each box. Below, a node shows the needs of the two clues, and an edge its mines:
 *
 *                    {a}            {b, c}             {d}
 *         (1, 1) -+-- 0 --> (1, 1) --- 1 --> (0, 0) --- 0 --+-> (0, 0)
 *                 +-- 1 --> (0, 1) --- 0 --> (0, 1) --- 1 --+
 *
 *    The order of the boxes decides how wide the graph gets (boxes.h, order.h).
 *
 * 2. Counting (weights.h) goes forwards, and counts the layouts by the mines that they use. The
 *    upper path is 2 layouts of one mine (b or c), and the lower path is 1 layout of two mines. If
 *    the board has two mines and three free cells, there are 2 * 3 + 1 = 7 layouts in all.
 *
 * 3. Weighing (weights.h) goes backwards, and finds how many of those pass along each edge. That
 *    gives the risks: 1/7 for a and d, 3/7 for b and c, and 2/7 for each free cell.
 *
 * The stages share the data of solver_state.h, and know nothing of this file, which runs them. */
#ifndef MSI_SOLVER_H
#define MSI_SOLVER_H

#include "solver_state.h"
#include "sweep.h"
#include "weights.h"

enum { MSI_MOST_SOLVER_CELLS = 1 << 24 };

/* The grid must have been checked. Release the solver even if this fails. */
int msi_solver_init(msi_solver *solver, ms_grid grid, const ms_host *host);
void msi_solver_release(msi_solver *solver);

/* Whether a view of this grid can be read with this total of mines. */
MSI_INLINE bool msi_is_total(ms_grid grid, int32_t mines) {
    return mines == MS_NO_TOTAL || (mines >= 0 && mines <= msi_playable(grid));
}

/* Starts a new task: reads a view, and decides all that single clues and pairs of clues imply. */
int msi_solver_read(msi_solver *solver, const uint8_t *view, int32_t mines);

/* Runs all three stages. */
int msi_analyse(msi_solver *solver);

/* After a sweep: false if the total of mines can make no more cells certain, so that a caller who
 * wants only certain cells can skip the other two stages. */
bool msi_total_matters(const msi_solver *solver);

/* Decides the unknown spots that the sweep found certain, or the weighing if `weighed`. */
void msi_decide_swept(msi_solver *solver, bool weighed);

/* As msi_decide_swept, and then propagates. */
void msi_decide_certain(msi_solver *solver, bool weighed);

#endif
