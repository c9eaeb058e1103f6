/* The data that the exact solver's stages share, and the accounting of their work. solver.h
 * explains the method and its words. */
#ifndef MSI_SOLVER_STATE_H
#define MSI_SOLVER_STATE_H

#include "../base/grow.h"
#include "../base/host.h"
#include "big.h"
#include "position.h"

/* An array that grows. MSI_RESERVE makes room for `needed` items, and is false if it cannot. */
#define MSI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }
#define MSI_RESERVE(array, needed) MSI_GROW((array).at, (array).capacity, needed)

/* The limits on work, whose unit takes a few nanoseconds. The first is for one sweep with its
 * counting and weighing, and the second for a whole task. Memory is charged as work too, so the
 * first also bounds the memory. */
enum { MSI_WORK_PER_SWEEP = 200 * 1000 * 1000, MSI_WORK_PER_TASK = 600 * 1000 * 1000 };

typedef struct {
    int32_t first_spot, size;     /* its cells, in the solver's box_spots */
    int32_t first_edge, end_edge; /* the edges that put mines in it */
    bool can_be_safe, can_be_mine;
    double risk; /* the chance of a mine on each of its cells */
} msi_box;

/* Counts of layouts, with one "term" for each number of mines that they can use. */
typedef struct {
    int32_t low, high; /* the fewest and the most mines */
    int32_t first;     /* the index of the term for `low`, in the solver's terms */
} msi_series;

/* The `first` of a node from which no path leads to the end of its component. */
enum { MSI_DEAD_END = -1 };

/* Putting `mines` in a box leads from a node to one of the next layer. */
typedef struct {
    int32_t from, to, mines;
} msi_edge;

typedef struct {
    int32_t first_box, end_box;
    int32_t first_node, last_node; /* every path starts at the one, and ends at the other */
    msi_series before;             /* the layouts of all the earlier components together */
} msi_component;

/* The mines that each started clue still needs at each node of a layer, packed as sweep.c shows. */
typedef MSI_ARRAY(uint64_t) msi_needs;

/* The sweep's note on a spot. */
typedef union {
    int32_t box; /* of an unknown cell beside a clue */
    struct {
        uint8_t left;   /* the directions of its unknown neighbours that are in no box yet */
        uint8_t field;  /* its place in a node's needs, once it is started */
        bool is_listed; /* among the solver's members, while they are being listed */
    } clue;
} msi_note;

typedef struct {
    msi_position position;
    const ms_host *host;

    int64_t work;        /* done so far; the next three are values that it may reach */
    int64_t work_limit;  /* past this, the task is too hard */
    int64_t next_poll;   /* here the host is next asked whether to stop */
    int64_t sweep_limit; /* past this, the present sweep is too hard */

    /* Whether a wide component may be swept in another order. Reading a view or analysing sets it,
     * and a deal does neither: the work that it counts, and whether it gives up, decide which board
     * a seed gets, so they must never change. */
    bool may_reorder;

    /* Written by the sweep. */
    msi_note *notes;              /* for each spot */
    msi_needs needs, next_needs;  /* of the last layer, and of the one being built */
    MSI_ARRAY(int32_t) table;     /* a hash table of the newest layer */
    MSI_ARRAY(int32_t) box_spots; /* the cells of the frontier, box by box */
    MSI_ARRAY(int32_t) members;   /* the clues of a component whose order is being chosen */
    MSI_ARRAY(msi_box) boxes;
    MSI_ARRAY(msi_series) nodes; /* each counts the partial layouts that lead to it */
    MSI_ARRAY(msi_edge) edges;
    MSI_ARRAY(msi_component) components;
    bool was_reordered; /* some component was not swept in the usual order */
    int32_t free_count; /* the unknown cells that are beside no clue */

    /* Written by counting and weighing. */
    MSI_ARRAY(msi_big) terms; /* `count` forward counts, then as many backward ones */
    msi_series frontier;      /* the layouts of all components together */
    msi_big layouts;          /* of the whole board */
    double free_risk;
} msi_solver;

/* Lets the task do this much more work. */
MSI_INLINE void msi_allow_work(msi_solver *solver, int64_t work) {
    solver->work_limit = solver->work + work;
}

/* Counts some work. Returns an error if the task is over its limit or is interrupted. */
MSI_INLINE int msi_spend(msi_solver *solver, int64_t work) {
    solver->work += work;
    if (MSI_RARELY(solver->work > solver->work_limit)) return MS_ERROR_TOO_HARD;
    if (solver->work < solver->next_poll) return MS_OK;
    solver->next_poll = solver->work + MSI_CELLS_PER_POLL;
    return msi_interrupted(solver->host) ? MS_ERROR_INTERRUPTED : MS_OK;
}

/* As msi_spend, but also checks the limit of the present sweep. */
MSI_INLINE int msi_spend_on_sweep(msi_solver *solver, int64_t work) {
    int error = msi_spend(solver, work);
    if (error) return error;
    return solver->work > solver->sweep_limit ? MS_ERROR_TOO_HARD : MS_OK;
}

#endif
