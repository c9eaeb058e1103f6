/* A graph's width grows exponentially with the clues that are started at once, so the order can
 * matter a millionfold. A field of 5 by 15 numbers has about 6 started if it is swept from the
 * left, and 16 if it is swept from the top.
 *
 * Forming the boxes without their layers takes little work, and shows which clues each layer would
 * have started. That gives an estimate of the graph's size for each of a few orders. */
#include "order.h"

#include <float.h>

enum {
    WORK_PER_BOX = 20,
    WORK_PER_STARTED = 2,
    WORK_PER_MEMBER = 8,
    LEAST_SAVING = 2 /* the factor by which another order's estimate must beat the usual one's */
};

/* Lines from each side and each corner, and no line. Each is tried both greedy and not. */
static const msi_order ORDERS[] = {
    {0, 1, false},  {0, -1, false}, {1, 0, false},  {-1, 0, false}, {1, 1, false}, {-1, -1, false},
    {1, -1, false}, {-1, 1, false}, {0, 0, false},  {0, 1, true},   {0, -1, true}, {1, 0, true},
    {-1, 0, true},  {1, 1, true},   {-1, -1, true}, {1, -1, true},  {-1, 1, true}, {0, 0, true},
};

/* Adds a clue to the members, unless it is there already. */
static void list_member(msi_solver *solver, int32_t clue) {
    if (solver->notes[clue].clue.is_listed) return;
    solver->notes[clue].clue.is_listed = true;
    solver->members.at[solver->members.count++] = clue;
}

/* Breadth-first search. The list is the queue, so it grows during the loop. */
static void list_members(msi_solver *solver, int32_t first_clue) {
    const msi_position *position = &solver->position;
    solver->members.count = 0;
    list_member(solver, first_clue);
    for (size_t i = 0; i < solver->members.count; i++) {
        int32_t clue = solver->members.at[i];
        MSI_EACH_DIRECTION (d, position->spots[clue].unknown) {
            int32_t spot = msi_neighbor(position, clue, d);
            MSI_EACH_DIRECTION (to_clue, position->spots[spot].clues)
                list_member(solver, msi_neighbor(position, spot, to_clue));
        }
    }
}

/* Takes back the newest component's boxes, of which there must be at least one. */
static void forget_boxes(msi_solver *solver) {
    int32_t first_box = solver->components.at[solver->components.count - 1].first_box;
    solver->box_spots.count = (size_t)solver->boxes.at[first_box].first_spot;
    solver->boxes.count = (size_t)first_box;
    for (size_t i = 0; i < solver->members.count; i++) {
        int32_t clue = solver->members.at[i];
        solver->notes[clue] = msi_unstarted_note(&solver->position, clue);
    }
}

int msi_abandon_component(msi_solver *solver, int32_t clue) {
    if (!MSI_RESERVE(solver->members, solver->position.clue_count)) return MS_ERROR_MEMORY;
    const msi_component *component = &solver->components.at[solver->components.count - 1];
    solver->nodes.count = (size_t)component->first_node;
    solver->edges.count = (size_t)solver->boxes.at[component->first_box].first_edge;
    list_members(solver, clue);
    forget_boxes(solver);
    return msi_spend(solver, (int64_t)solver->members.count * WORK_PER_MEMBER);
}

/* How many different needs a started clue can have, judged by that clue alone. */
static int possible_needs(const msi_solver *solver, int32_t clue) {
    msi_spot spot = solver->position.spots[clue];
    int left = msi_direction_count(solver->notes[clue].clue.left);
    int in_boxes = msi_direction_count(spot.unknown) - left;
    int most = MSI_MIN(spot.need, left);
    int fewest = MSI_MAX(spot.need - in_boxes, 0);
    return most - fewest + 1;
}

/* Writes an upper bound on the nodes of the route's graph: a layer has at most one node for each
 * combination of needs. Writes DBL_MAX as soon as that passes `limit`, or the fields run out. */
static int estimate_nodes(msi_solver *solver, msi_route route, double limit, double *nodes) {
    msi_progress progress;
    msi_start_at(&progress, route.first_clue, route.order);
    int error = MS_OK;
    *nodes = 0;
    do {
        if (*nodes > limit || !msi_next_box(solver, &progress)) {
            *nodes = DBL_MAX;
            break;
        }
        double width = 1;
        int64_t work = WORK_PER_BOX;
        for (uint64_t rest = progress.used; rest; rest &= rest - 1) {
            width *= possible_needs(solver, progress.clues[msi_lowest_bit(rest)]);
            work += WORK_PER_STARTED;
        }
        *nodes += width;
        error = msi_spend(solver, work);
    } while (progress.used && !error);
    forget_boxes(solver);
    return error;
}

/* The member that an order's line meets first. Without a line it is the last to be listed, which is
 * the farthest from where the search began, and so lies at an end of the component. */
static int32_t first_member(const msi_solver *solver, const msi_order *order) {
    int32_t best = solver->members.at[solver->members.count - 1];
    if (order->down == 0 && order->across == 0) return best;
    int32_t best_rank = INT32_MAX;
    for (size_t i = 0; i < solver->members.count; i++) {
        int32_t clue = solver->members.at[i];
        int32_t rank = msi_line_rank(&solver->position, order, clue);
        if (rank < best_rank || (rank == best_rank && clue < best)) {
            best = clue;
            best_rank = rank;
        }
    }
    return best;
}

int msi_improve_route(msi_solver *solver, msi_route *route) {
    double nodes;
    int error = estimate_nodes(solver, *route, DBL_MAX, &nodes);
    double to_beat = nodes / LEAST_SAVING;
    for (size_t i = 0; i < sizeof ORDERS / sizeof *ORDERS && !error; i++) {
        msi_route other = {first_member(solver, &ORDERS[i]), &ORDERS[i]};
        error = estimate_nodes(solver, other, to_beat, &nodes);
        if (nodes < to_beat) {
            *route = other;
            to_beat = nodes;
        }
    }
    return error;
}
