/* Draws boards evenly from those that fit a view.
 *
 * It goes backwards through the solver's forward counts. First it chooses how many mines the
 * frontier gets, then each component's share of them, then a path through that component's graph.
 * Each option is weighted by the number of layouts that it leaves possible, so all layouts are
 * equally likely. Without a total, each component and each free cell is drawn by itself. */
#include "sample.h"

#include "../board/count.h"
#include "../board/place.h"
#include "views.h"

/* Keeps these streams apart from those that deal the real boards of the same seed. It is "sampling"
 * in ASCII. */
#define SAMPLING_KEY UINT64_C(0x73616d706c696e67)

/* Roughly how long it takes to draw a board, for each of its cells. */
enum { CELL_NANOSECONDS = 5 };

int msi_make_plan(const msi_solver *solver, msi_board_plan *plan) {
    const msi_position *position = &solver->position;
    size_t free_room = (size_t)solver->free_count + 1; /* the loop below writes one entry ahead */
    if (!MSI_RESERVE(plan->known_mines, msi_area(msi_position_grid(position))) ||
        !MSI_RESERVE(plan->free_cells, free_room) || !MSI_RESERVE(plan->deck, free_room) ||
        !MSI_RESERVE(plan->box_cells, solver->box_spots.count + 1))
        return MS_ERROR_MEMORY;

    uint8_t *known_mines = plan->known_mines.at;
    int32_t *next_free = plan->free_cells.at;
    int32_t cols = position->cols;
    for (int32_t row = 0; row < position->rows; row++) {
        const msi_spot *spots = position->spots + msi_spot_at(position, row, 0);
        for (int32_t col = 0; col < cols; col++) {
            msi_spot spot = spots[col];
            int32_t cell = row * cols + col;
            known_mines[cell] = spot.knowledge == MSI_KNOWN_MINE ? MS_MINE : 0;
            *next_free = cell; /* kept only if it is free, which spares a branch */
            next_free += msi_is_free(spot);
        }
    }
    for (size_t i = 0; i < solver->box_spots.count; i++)
        plan->box_cells.at[i] = msi_cell_of(position, solver->box_spots.at[i]);
    return MS_OK;
}

void msi_release_plan(msi_board_plan *plan) {
    free(plan->known_mines.at);
    free(plan->free_cells.at);
    free(plan->box_cells.at);
    free(plan->deck.at);
}

/* A random choice among options that are offered in turn (roulette-wheel selection). Each option
 * takes its share of the total weight from a random fraction, and the one that takes it below 0 is
 * chosen. With shares of 0.5, 0.3 and 0.2, the fraction 0.6 chooses the second. */
typedef struct {
    msi_big total;
    double remaining;
    int32_t chosen;
} weighted_choice;

static weighted_choice start_choice(msi_random *random, msi_big total) {
    /* A double holds 53 bits, so the top 53 of a word give an even fraction in [0, 1). */
    uint64_t top_bits = msi_random_word(random) >> (64 - 53);
    return (weighted_choice){.total = total, .remaining = (double)top_bits * 0x1p-53};
}

static bool is_made(const weighted_choice *choice) {
    return choice->remaining < 0;
}

/* If rounding keeps the fraction from ever going below 0, the last possible option is chosen. */
static void offer(weighted_choice *choice, int32_t option, msi_big weight) {
    if (is_made(choice) || weight.digits == 0) return;
    choice->chosen = option;
    choice->remaining -= msi_big_share(weight, choice->total);
}

static msi_big term_or_zero(const msi_solver *solver, msi_series series, int32_t mines) {
    if (mines < series.low || mines > series.high) return (msi_big){0, 0};
    return *msi_term(solver, series, mines);
}

/* Chooses the box's edge by which a path with this many mines arrives at `node`. */
static msi_edge choose_edge(const msi_solver *solver, const msi_box *box, int32_t node,
                            int32_t mines, msi_random *random) {
    weighted_choice choice = start_choice(random, *msi_term(solver, solver->nodes.at[node], mines));
    for (int32_t e = box->first_edge; e < box->end_edge && !is_made(&choice); e++) {
        const msi_edge *edge = &solver->edges.at[e];
        if (edge->to != node) continue;
        msi_big paths = term_or_zero(solver, solver->nodes.at[edge->from], mines - edge->mines);
        offer(&choice, e, msi_big_scaled(paths, msi_ways(box, edge)));
    }
    return solver->edges.at[choice.chosen];
}

/* Places this many mines in a box's cells, which hold none yet. */
static void sample_box(const int32_t *cells, int32_t size, int32_t mines, msi_random *random,
                       uint8_t *board) {
    if (mines == size) {
        for (int32_t i = 0; i < size; i++) board[cells[i]] = MS_MINE;
    } else if (mines > 0) {
        uint8_t deck[MS_MAX_NEIGHBORS];
        msi_shuffle(size, mines, random, MS_MINE, deck, NULL);
        for (int32_t i = 0; i < size; i++) board[cells[i]] = deck[i];
    }
}

/* Places this many mines in a component's cells. */
static void sample_component(const msi_solver *solver, const msi_board_plan *plan,
                             const msi_component *component, int32_t mines, msi_random *random,
                             uint8_t *board) {
    int32_t node = component->last_node;
    for (int32_t b = component->end_box; b-- > component->first_box;) {
        const msi_box *box = &solver->boxes.at[b];
        msi_edge edge = choose_edge(solver, box, node, mines, random);
        sample_box(plan->box_cells.at + box->first_spot, box->size, edge.mines, random, board);
        node = edge.from;
        mines -= edge.mines;
    }
}

/* Places this many mines in the free cells, which hold none yet. */
static int sample_free_cells(const msi_solver *solver, const msi_board_plan *plan, int32_t mines,
                             msi_random *random, uint8_t *board) {
    const int32_t *cells = plan->free_cells.at;
    uint8_t *deck = plan->deck.at;
    int32_t count = solver->free_count;
    int error = msi_shuffle(count, mines, random, MS_MINE, deck, solver->host);
    if (error) return error;
    for (int32_t i = 0; i < count; i++) board[cells[i]] = deck[i];
    return MS_OK;
}

static int32_t choose_frontier_mines(const msi_solver *solver, msi_random *random) {
    msi_series frontier = solver->frontier;
    weighted_choice choice = start_choice(random, solver->layouts);
    for (int32_t mines = frontier.low; mines <= frontier.high; mines++) {
        msi_big on_frontier = *msi_term(solver, frontier, mines);
        msi_big on_free_cells = *msi_completions(solver, frontier, mines);
        offer(&choice, mines, msi_big_times(on_frontier, on_free_cells));
    }
    return choice.chosen;
}

/* Chooses a component's share of the mines that it and the earlier components hold `together`. */
static int32_t choose_share(const msi_solver *solver, const msi_component *component,
                            msi_series together, int32_t mines, msi_random *random) {
    msi_series own = solver->nodes.at[component->last_node];
    if (own.low == own.high) return own.low;
    weighted_choice choice = start_choice(random, *msi_term(solver, together, mines));
    for (int32_t share = own.low; share <= own.high; share++) {
        msi_big here = *msi_term(solver, own, share);
        msi_big earlier = term_or_zero(solver, component->before, mines - share);
        offer(&choice, share, msi_big_times(here, earlier));
    }
    return choice.chosen;
}

static int place_with_total(const msi_solver *solver, const msi_board_plan *plan,
                            msi_random *random, uint8_t *board) {
    int32_t mines = choose_frontier_mines(solver, random);
    int error = sample_free_cells(solver, plan, solver->position.mines_left - mines, random, board);
    if (error) return error;
    msi_series together = solver->frontier; /* the components that are still to be filled */
    for (size_t index = solver->components.count; index-- > 0;) {
        const msi_component *component = &solver->components.at[index];
        int32_t share = choose_share(solver, component, together, mines, random);
        sample_component(solver, plan, component, share, random, board);
        together = component->before;
        mines -= share;
    }
    return MS_OK;
}

/* Chooses how many mines a component holds, when nothing outside it matters. */
static int32_t choose_own_mines(const msi_solver *solver, const msi_component *component,
                                msi_random *random) {
    msi_series own = solver->nodes.at[component->last_node];
    msi_big layouts = {0, 0};
    for (int32_t mines = own.low; mines <= own.high; mines++)
        msi_big_add(&layouts, *msi_term(solver, own, mines));
    weighted_choice choice = start_choice(random, layouts);
    for (int32_t mines = own.low; mines <= own.high; mines++)
        offer(&choice, mines, *msi_term(solver, own, mines));
    return choice.chosen;
}

static void place_without_total(const msi_solver *solver, const msi_board_plan *plan,
                                msi_random *random, uint8_t *board) {
    for (int32_t i = 0; i < solver->free_count; i++) {
        bool is_mine = msi_random_word(random) >> 63;
        board[plan->free_cells.at[i]] = is_mine ? MS_MINE : 0;
    }
    for (size_t index = 0; index < solver->components.count; index++) {
        const msi_component *component = &solver->components.at[index];
        int32_t mines = choose_own_mines(solver, component, random);
        sample_component(solver, plan, component, mines, random, board);
    }
}

int msi_draw_board(const msi_solver *solver, const msi_board_plan *plan, uint64_t seed,
                   size_t index, uint8_t *board) {
    msi_random random = msi_random_stream(seed ^ SAMPLING_KEY, index);
    ms_grid grid = msi_position_grid(&solver->position);
    memcpy(board, plan->known_mines.at, msi_area(grid));
    if (solver->position.has_total) {
        int error = place_with_total(solver, plan, &random, board);
        if (error) return error;
    } else {
        place_without_total(solver, plan, &random, board);
    }
    return msi_count_board(grid, board, MS_MINE, board, solver->host);
}

/* A board fits a view only if it has no number where the view shows none. */
static void copy_safe_cells(const uint8_t *view, size_t cells, uint8_t *board) {
    for (size_t i = 0; i < cells; i++) board[i] = view[i] == MS_SAFE ? MS_SAFE : board[i];
}

typedef struct {
    msi_views views;
    const uint8_t *safe; /* NULL, or for each view a mask of the cells that must get no mine */
    uint64_t seed;
    size_t samples; /* for each view */
    uint8_t *boards;
} sample_job;

static void suppose_safe(msi_position *position, const uint8_t *safe) {
    for (int32_t cell = 0; cell < position->rows * position->cols; cell++) {
        if (!safe[cell]) continue;
        int32_t spot = msi_spot_of(position, cell);
        uint8_t knowledge = position->spots[spot].knowledge;
        if (knowledge == MSI_KNOWN_MINE) position->broken = true;
        if (knowledge == MSI_UNKNOWN) msi_decide(position, spot, false);
    }
    msi_propagate(position);
}

static int sample_view(const sample_job *job, msi_solver *solver, msi_board_plan *plan,
                       msi_walk *walk) {
    size_t cells = msi_area(job->views.stack.grid);
    if (job->safe) suppose_safe(&solver->position, job->safe + walk->at * cells);
    int error = msi_sweep(solver);
    if (!error) error = msi_count_layouts(solver);
    if (!error) error = msi_make_plan(solver, plan);
    if (error) return error;

    int64_t work_per_board = (int64_t)(cells + solver->edges.count);
    const uint8_t *view = msi_view_at(&job->views, walk->at);
    bool has_safe_cells = memchr(view, MS_SAFE, cells) != NULL;
    size_t first = walk->at * job->samples;
    for (size_t i = first; i < first + job->samples; i++) {
        error = msi_draw_board(solver, plan, job->seed, i, job->boards + i * cells);
        if (error) return error;
        if (has_safe_cells) copy_safe_cells(view, cells, job->boards + i * cells);
        if (msi_interrupted_after(solver->host, &walk->unpolled, work_per_board))
            return MS_ERROR_INTERRUPTED;
    }
    return MS_OK;
}

static void sample_each(const void *opaque, msi_walk *walk) {
    const sample_job *job = opaque;
    msi_solver solver;
    msi_board_plan plan = {0};
    walk->error = msi_solver_init(&solver, job->views.stack.grid, job->views.stack.host);
    while (msi_read_next_view(&job->views, walk, &solver))
        walk->error = sample_view(job, &solver, &plan, walk);
    msi_release_plan(&plan);
    msi_solver_release(&solver);
}

int ms_stack_sample_boards(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                           size_t total_count, const uint8_t *safe, uint64_t seed, size_t samples,
                           uint8_t *boards, size_t *fault, const ms_host *host) {
    sample_job job = {
        .views = {{grid, count, host}, views, totals, total_count},
        .safe = safe,
        .seed = seed,
        .samples = samples,
        .boards = boards,
    };
    double cost = MSI_WEIGHING_CELL_NANOSECONDS + CELL_NANOSECONDS * (double)samples;
    return msi_run_views(&job.views, sample_each, cost, fault);
}

int ms_sample_boards(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, uint64_t seed,
                     size_t count, uint8_t *boards, const ms_host *host) {
    return ms_stack_sample_boards(ms_default_grid(rows, cols), 1, view, &mines, 1, NULL, seed,
                                  count, boards, NULL, host);
}
