/* Boards drawn evenly among those that fit a view: a walk back along the forward counts. */
#include "../board/count.h"
#include "../board/place.h"
#include "views.h"

/* Keeps these streams apart from those that deal the real boards of the same seed. */
#define SAMPLING_KEY UINT64_C(0x73616d706c696e67)

enum { CELL_NANOSECONDS = 5 };

/* One weighted choice, among options that are offered in turn. */
typedef struct {
    msi_big total;
    double unspent;
    int32_t choice;
} lottery;

static lottery start_lottery(msi_random *random, msi_big total) {
    return (lottery){total, (double)(msi_random_word(random) >> 11) * 0x1p-53, 0};
}

/* If rounding leaves the draw unspent, the last possible option stands. */
static void offer(lottery *draw, int32_t option, msi_big weight) {
    if (draw->unspent < 0 || weight.digits == 0) return;
    draw->choice = option;
    draw->unspent -= msi_big_share(weight, draw->total);
}

static msi_big term_or_zero(const msi_solver *solver, msi_series series, int32_t mines) {
    return mines < series.low || mines > series.high ? (msi_big){0, 0}
                                                     : *msi_term(solver, series, mines);
}

static void sample_component(const msi_solver *solver, const msi_component *component,
                             int32_t mines, msi_random *random, uint8_t *board) {
    int32_t node = component->last_node;
    for (int32_t b = component->end_box; b-- > component->first_box;) {
        const msi_box *box = &solver->boxes.at[b];
        lottery draw = start_lottery(random, *msi_term(solver, solver->nodes.at[node], mines));
        for (int32_t e = box->first_edge; e < box->end_edge && draw.unspent >= 0; e++) {
            const msi_edge *edge = &solver->edges.at[e];
            if (edge->to != node) continue;
            msi_big paths = term_or_zero(solver, solver->nodes.at[edge->from], mines - edge->mines);
            offer(&draw, e, msi_big_scaled(paths, msi_ways(box, edge)));
        }
        msi_edge taken = solver->edges.at[draw.choice];
        uint8_t cells[8];
        msi_shuffle(box->size, taken.mines, random, MS_MINE, cells, NULL);
        for (int32_t i = 0; i < box->size; i++)
            board[msi_cell_of(&solver->position, solver->box_spots.at[box->first_spot + i])] =
                cells[i];
        node = taken.from;
        mines -= taken.mines;
    }
}

/* Writes the free cells and the known ones. */
static int sample_outside(const msi_solver *solver, int32_t mines, msi_random *random,
                          uint8_t *board) {
    const msi_position *position = &solver->position;
    /* Shuffled at the end of the board, from where each cell moves forward to its place. */
    uint8_t *drawn = board + position->rows * position->cols - solver->free_count;
    int error = msi_shuffle(solver->free_count, mines, random, MS_MINE, drawn, solver->host);
    for (int32_t row = 0; row < position->rows && !error; row++) {
        const msi_spot *spot = position->spots + msi_spot_at(position, row, 0);
        for (int32_t col = 0; col < position->cols; col++, spot++)
            *board++ = msi_is_free(*spot)                  ? *drawn++
                       : spot->knowledge == MSI_KNOWN_MINE ? MS_MINE
                                                           : 0;
    }
    return error;
}

static int sample(const msi_solver *solver, msi_random *random, uint8_t *board) {
    msi_series together = solver->frontier;
    lottery draw = start_lottery(random, solver->layouts);
    for (int32_t used = together.low; used <= together.high; used++)
        offer(&draw, used,
              msi_big_times(*msi_term(solver, together, used),
                            *msi_completions(solver, together, used)));
    int32_t used = draw.choice;
    int error = sample_outside(solver, solver->position.mines_left - used, random, board);
    if (error) return error;
    for (size_t number = solver->components.count; number-- > 0;) {
        const msi_component *component = &solver->components.at[number];
        msi_series own = solver->nodes.at[component->last_node];
        draw = start_lottery(random, *msi_term(solver, together, used));
        together = component->before;
        for (int32_t mines = own.low; mines <= own.high; mines++)
            offer(&draw, mines,
                  msi_big_times(*msi_term(solver, own, mines),
                                term_or_zero(solver, together, used - mines)));
        sample_component(solver, component, draw.choice, random, board);
        used -= draw.choice;
    }
    return msi_count_board(msi_position_grid(&solver->position), board, MS_MINE, board,
                           solver->host);
}

typedef struct {
    msi_views views;
    const uint8_t *safe;
    uint64_t seed;
    size_t samples;
    uint8_t *boards;
} sample_job;

static void suppose_safe(msi_position *position, const uint8_t *safe) {
    for (int32_t cell = 0; cell < position->rows * position->cols; cell++) {
        if (!safe[cell]) continue;
        int32_t spot = msi_spot_of(position, cell);
        position->broken |= position->spots[spot].knowledge == MSI_KNOWN_MINE;
        if (position->spots[spot].knowledge == MSI_UNKNOWN) msi_decide(position, spot, false);
    }
    msi_propagate(position);
}

static int sample_view(const sample_job *job, msi_solver *solver, msi_walk *walk) {
    size_t cells = msi_area(job->views.stack.grid);
    if (job->safe) suppose_safe(&solver->position, job->safe + walk->at * cells);
    int error = msi_sweep(solver);
    if (!error) error = msi_count_layouts(solver);
    for (size_t i = walk->at * job->samples, end = i + job->samples; i < end && !error; i++) {
        msi_random random = msi_random_stream(job->seed ^ SAMPLING_KEY, i);
        error = sample(solver, &random, job->boards + i * cells);
        if (msi_interrupted_after(solver->host, &walk->unpolled,
                                  (int64_t)(cells + solver->edges.count)))
            error = MS_ERROR_INTERRUPTED;
    }
    return error;
}

static void sample_each(const void *opaque, msi_walk *walk) {
    const sample_job *job = opaque;
    msi_solver solver;
    walk->error = msi_solver_init(&solver, job->views.stack.grid, job->views.stack.host);
    while (msi_read_next_view(&job->views, walk, &solver))
        walk->error = sample_view(job, &solver, walk);
    msi_solver_release(&solver);
}

int ms_stack_sample_boards(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                           size_t total_count, const uint8_t *safe, uint64_t seed, size_t samples,
                           uint8_t *boards, size_t *fault, const ms_host *host) {
    sample_job job = {
        {{grid, count, host}, views, totals, total_count}, safe, seed, samples, boards};
    double cost = MSI_WEIGHING_CELL_NANOSECONDS + CELL_NANOSECONDS * (double)samples;
    return msi_run_views(&job.views, sample_each, cost, fault);
}

int ms_sample_boards(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, uint64_t seed,
                     size_t count, uint8_t *boards, const ms_host *host) {
    return ms_stack_sample_boards(ms_default_grid(rows, cols), 1, view, &mines, 1, NULL, seed,
                                  count, boards, NULL, host);
}
