/* Counting the layouts that fit a position, exactly.
 *
 * Unknown cells beside the same clues form a box, and boxes that share clues form a component. A
 * sweep decides a component's boxes one at a time. Partial layouts that leave every started clue
 * needing the same have the same future, so they merge into one node of a layered graph, whose
 * paths are the component's layouts (sweep.c). Counting paths by the mines that they use, forwards
 * and then backwards, gives each box's chance (weights.c). */
#ifndef MS_SOLVER_H
#define MS_SOLVER_H

#include "../base/grow.h"
#include "../base/host.h"
#include "big.h"
#include "position.h"

#define MS_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }
#define MS_RESERVE(array, needed) MS_GROW((array).at, (array).capacity, needed)

/* The work limits, in steps of a few nanoseconds: for one sweep with its counting and weighing,
 * and for a whole task. Memory is paid for in steps too, so the first also bounds that. */
enum { MS_STEPS_PER_SWEEP = 200 * 1000 * 1000, MS_STEPS_PER_TASK = 600 * 1000 * 1000 };
enum { MS_MOST_SOLVER_CELLS = 1 << 24 };

typedef struct {
    int32_t first_spot, size; /* in box_spots */
    int32_t first_edge, end_edge;
    bool can_be_safe, can_be_mine;
    double risk; /* of each of its cells */
} ms_box;

/* A count for each number of mines from `low` to `high`, from `first` on in the solver's terms. */
typedef struct {
    int32_t low, high, first;
} ms_series;

typedef struct {
    int32_t from, to, mines;
} ms_edge;

typedef struct {
    int32_t first_box, end_box, first_node, last_node;
    ms_series before; /* the layouts of all the earlier components together */
} ms_component;

/* What the started clues still need, in a slot of a few bits each. */
enum { MS_NEED_BITS = 4, MS_NEEDS_PER_WORD = 64 / MS_NEED_BITS, MS_NEED_WORDS = 4 };
typedef struct {
    uint64_t words[MS_NEED_WORDS];
} ms_needs;

/* The sweep's note on a spot. */
typedef union {
    int32_t box; /* of an unknown cell beside a clue */
    struct {
        uint8_t left; /* a clue's unknown neighbours that are in no box yet */
        uint8_t slot; /* its place in ms_needs, once it is started */
    } clue;
} ms_note;

typedef struct {
    ms_position position;
    const ms_host *host;
    int64_t steps, step_limit, next_poll, sweep_limit;

    ms_note *notes;           /* for each spot */
    MS_ARRAY(ms_needs) needs; /* of the nodes in the last two layers */
    MS_ARRAY(int32_t) table;  /* a hash table of the newest layer */
    MS_ARRAY(int32_t) box_spots;
    MS_ARRAY(ms_box) boxes;
    MS_ARRAY(ms_series) nodes; /* a node with no way to the end has first == MS_DEAD_END */
    MS_ARRAY(ms_edge) edges;
    MS_ARRAY(ms_component) components;

    MS_ARRAY(ms_big) terms; /* forward counts, then as many backward ones */
    ms_series frontier;     /* the layouts of all components together */
    ms_big layouts;
    int32_t free_count;
    double free_risk;
} ms_solver;

enum { MS_DEAD_END = -1 };

/* The grid must be checked. Release the solver even if this fails. */
int ms_solver_init(ms_solver *solver, ms_grid grid, const ms_host *host);
void ms_solver_release(ms_solver *solver);

/* Starts a new task, on a view. */
int ms_solver_read(ms_solver *solver, const uint8_t *view, int32_t mines);

/* Sets the task's work limit this many steps ahead. */
MS_INLINE void ms_allow_steps(ms_solver *solver, int64_t steps) {
    solver->step_limit = solver->steps + steps;
}

MS_INLINE int ms_spend(ms_solver *solver, int64_t steps) {
    if (MS_RARELY((solver->steps += steps) > solver->step_limit)) return MS_ERROR_TOO_HARD;
    if (solver->steps < solver->next_poll) return MS_OK;
    solver->next_poll = solver->steps + MS_CELLS_PER_POLL;
    return ms_interrupted(solver->host) ? MS_ERROR_INTERRUPTED : MS_OK;
}

/* ms_spend, within the three stages. */
MS_INLINE int ms_spend_on_sweep(ms_solver *solver, int64_t steps) {
    int error = ms_spend(solver, steps);
    return !error && solver->steps > solver->sweep_limit ? MS_ERROR_TOO_HARD : error;
}

/* The three stages, each of which needs the one before; any may find MS_ERROR_CONTRADICTION.
 * The sweep sets can_be_safe and can_be_mine as far as the clues alone tell. Counting sets
 * `layouts`, and the terms of `frontier` even if the total fits none of them. Weighing sets the
 * risks, which are exactly 0 or 1 only where that is certain. */
int ms_sweep(ms_solver *solver);
int ms_count_layouts(ms_solver *solver);
int ms_weigh(ms_solver *solver);

/* After a sweep: false if the total of mines can make no more cells certain. */
bool ms_total_matters(const ms_solver *solver);

/* All three. */
int ms_analyse(ms_solver *solver);

/* After weighing. */
MS_INLINE double ms_risk_at(const ms_solver *solver, int32_t spot) {
    ms_spot known = solver->position.spots[spot];
    if (known.knowledge != MS_UNKNOWN) return known.knowledge == MS_KNOWN_MINE;
    return known.clues ? solver->boxes.at[solver->notes[spot].box].risk : solver->free_risk;
}

/* After a sweep or weighing, decides the spots that it found certain. The second also propagates.
 */
void ms_decide_swept(ms_solver *solver, bool weighed);
void ms_decide_certain(ms_solver *solver, bool weighed);

MS_INLINE ms_big *ms_term(const ms_solver *solver, ms_series series, int32_t mines) {
    return solver->terms.at + series.first + (mines - series.low);
}

/* After counting, the ways to complete the board from a term's node and number of mines. Before
 * weighing, only those of `frontier` are set. */
MS_INLINE ms_big *ms_completions(const ms_solver *solver, ms_series series, int32_t mines) {
    return ms_term(solver, series, mines) + solver->terms.count;
}

/* The ways to put an edge's mines in its box. */
MS_INLINE double ms_ways(const ms_box *box, const ms_edge *edge) {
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
