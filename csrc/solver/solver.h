/* Counting the layouts that fit a position, exactly.
 *
 * Unknown cells beside the same clues form a box, and boxes that share clues form a component. A
 * sweep decides a component's boxes one at a time. Partial layouts that leave every started clue
 * needing the same have the same future, so they merge into one node of a layered graph, whose
 * paths are the component's layouts (sweep.c). Counting paths by the mines that they use, forwards
 * and then backwards, gives each box's chance (weights.c). */
#ifndef MSI_SOLVER_H
#define MSI_SOLVER_H

#include "../base/grow.h"
#include "../base/host.h"
#include "big.h"
#include "position.h"

#define MSI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }
#define MSI_RESERVE(array, needed) MSI_GROW((array).at, (array).capacity, needed)

/* The work limits, in steps of a few nanoseconds: for one sweep with its counting and weighing,
 * and for a whole task. Memory is paid for in steps too, so the first also bounds that. */
enum { MSI_WORK_PER_SWEEP = 200 * 1000 * 1000, MSI_WORK_PER_TASK = 600 * 1000 * 1000 };
enum { MSI_MOST_SOLVER_CELLS = 1 << 24 };

typedef struct {
    int32_t first_spot, size; /* in box_spots */
    int32_t first_edge, end_edge;
    bool can_be_safe, can_be_mine;
    double risk; /* of each of its cells */
} msi_box;

/* A count for each number of mines from `low` to `high`, from `first` on in the solver's terms. */
typedef struct {
    int32_t low, high, first;
} msi_series;

typedef struct {
    int32_t from, to, mines;
} msi_edge;

typedef struct {
    int32_t first_box, end_box, first_node, last_node;
    msi_series before; /* the layouts of all the earlier components together */
} msi_component;

/* What the started clues still need, in a slot of a few bits each. */
enum { MSI_NEED_BITS = 4, MSI_NEEDS_PER_WORD = 64 / MSI_NEED_BITS, MSI_NEED_WORDS = 4 };
typedef struct {
    uint64_t words[MSI_NEED_WORDS];
} msi_needs;

/* The sweep's note on a spot. */
typedef union {
    int32_t box; /* of an unknown cell beside a clue */
    struct {
        uint8_t left; /* a clue's unknown neighbours that are in no box yet */
        uint8_t slot; /* its place in msi_needs, once it is started */
    } clue;
} msi_note;

typedef struct {
    msi_position position;
    const ms_host *host;
    int64_t work, work_limit, next_poll, sweep_limit;

    msi_note *notes;            /* for each spot */
    MSI_ARRAY(msi_needs) needs; /* of the nodes in the last two layers */
    MSI_ARRAY(int32_t) table;   /* a hash table of the newest layer */
    MSI_ARRAY(int32_t) box_spots;
    MSI_ARRAY(msi_box) boxes;
    MSI_ARRAY(msi_series) nodes; /* a node with no way to the end has first == MSI_DEAD_END */
    MSI_ARRAY(msi_edge) edges;
    MSI_ARRAY(msi_component) components;

    MSI_ARRAY(msi_big) terms; /* forward counts, then as many backward ones */
    msi_series frontier;      /* the layouts of all components together */
    msi_big layouts;
    int32_t free_count;
    double free_risk;
} msi_solver;

enum { MSI_DEAD_END = -1 };

/* The grid must be checked. Release the solver even if this fails. */
int msi_solver_init(msi_solver *solver, ms_grid grid, const ms_host *host);
void msi_solver_release(msi_solver *solver);

/* Starts a new task, on a view. */
int msi_solver_read(msi_solver *solver, const uint8_t *view, int32_t mines);

/* Sets the task's work limit this many steps ahead. */
MSI_INLINE void msi_allow_work(msi_solver *solver, int64_t steps) {
    solver->work_limit = solver->work + steps;
}

MSI_INLINE int msi_spend(msi_solver *solver, int64_t steps) {
    if (MSI_RARELY((solver->work += steps) > solver->work_limit)) return MS_ERROR_TOO_HARD;
    if (solver->work < solver->next_poll) return MS_OK;
    solver->next_poll = solver->work + MSI_CELLS_PER_POLL;
    return msi_interrupted(solver->host) ? MS_ERROR_INTERRUPTED : MS_OK;
}

/* msi_spend, within the three stages. */
MSI_INLINE int msi_spend_on_sweep(msi_solver *solver, int64_t steps) {
    int error = msi_spend(solver, steps);
    return !error && solver->work > solver->sweep_limit ? MS_ERROR_TOO_HARD : error;
}

/* The three stages, each of which needs the one before; any may find MS_ERROR_CONTRADICTION.
 * The sweep sets can_be_safe and can_be_mine as far as the clues alone tell. Counting sets
 * `layouts`, and the terms of `frontier` even if the total fits none of them. Weighing sets the
 * risks, which are exactly 0 or 1 only where that is certain. */
int msi_sweep(msi_solver *solver);
int msi_count_layouts(msi_solver *solver);
int msi_weigh(msi_solver *solver);

/* After a sweep: false if the total of mines can make no more cells certain. */
bool msi_total_matters(const msi_solver *solver);

/* All three. */
int msi_analyse(msi_solver *solver);

/* After weighing. */
MSI_INLINE double msi_risk_at(const msi_solver *solver, int32_t spot) {
    msi_spot known = solver->position.spots[spot];
    if (known.knowledge != MSI_UNKNOWN) return known.knowledge == MSI_KNOWN_MINE;
    return known.clues ? solver->boxes.at[solver->notes[spot].box].risk : solver->free_risk;
}

/* After a sweep or weighing, decides the spots that it found certain. The second also propagates.
 */
void msi_decide_swept(msi_solver *solver, bool weighed);
void msi_decide_certain(msi_solver *solver, bool weighed);

MSI_INLINE msi_big *msi_term(const msi_solver *solver, msi_series series, int32_t mines) {
    return solver->terms.at + series.first + (mines - series.low);
}

/* After counting, the ways to complete the board from a term's node and number of mines. Before
 * weighing, only those of `frontier` are set. */
MSI_INLINE msi_big *msi_completions(const msi_solver *solver, msi_series series, int32_t mines) {
    return msi_term(solver, series, mines) + solver->terms.count;
}

/* The ways to put an edge's mines in its box. */
MSI_INLINE double msi_ways(const msi_box *box, const msi_edge *edge) {
    static const uint8_t choose[9][9] = {{1},
                                         {1, 1},
                                         {1, 2, 1},
                                         {1, 3, 3, 1},
                                         {1, 4, 6, 4, 1},
                                         {1, 5, 10, 10, 5, 1},
                                         {1, 6, 15, 20, 15, 6, 1},
                                         {1, 7, 21, 35, 35, 21, 7, 1},
                                         {1, 8, 28, 56, 70, 56, 28, 8, 1}};
    return choose[box->size][edge->mines];
}

#endif
