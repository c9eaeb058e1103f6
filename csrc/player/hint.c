/* The best cell to open in a view. */
#include "hint.h"

#include "../base/codes.h"
#include "../solver/views.h"

enum { CELL_NANOSECONDS = 50 };

/* A cell that was opened and shows MS_SAFE has no number, so only the view tells that it is open.
 */
static bool is_safe_and_closed(const msi_position *position, const uint8_t *view, int32_t spot) {
    if (position->spots[spot].knowledge != MSI_KNOWN_SAFE) return false;
    return msi_is_closed(view[msi_cell_of(position, spot)]);
}

int32_t msi_unflagged_safe_spot(const msi_position *position, msi_safe_search *search) {
    for (; search->first_hidden < position->decided_count; search->first_hidden++) {
        int32_t spot = position->decided[search->first_hidden];
        if (is_safe_and_closed(position, search->view, spot)) {
            if (search->view[msi_cell_of(position, spot)] != MS_FLAG) return spot;
        } else if (search->first_closed == search->first_hidden) {
            search->first_closed++;
        }
    }
    return 0;
}

/* A spot that is known to be safe, without a flag if there is one; or 0. */
static int32_t safe_spot(const msi_position *position, msi_safe_search *search) {
    int32_t unflagged = msi_unflagged_safe_spot(position, search);
    if (unflagged) return unflagged;
    for (; search->first_closed < position->decided_count; search->first_closed++) {
        int32_t spot = position->decided[search->first_closed];
        if (is_safe_and_closed(position, search->view, spot)) return spot;
    }
    return 0;
}

/* Whether the view has flags, and a guess can keep off them. */
static bool can_avoid_flags(const msi_position *position, const uint8_t *view) {
    if (!memchr(view, MS_FLAG, msi_area(msi_position_grid(position)))) return false;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN) continue;
        if (view[msi_cell_of(position, spot)] != MS_FLAG) return true;
    }
    return false;
}

/* Returns the best guess in a weighed position and writes its risk, or returns an error. */
static int32_t guess(msi_player *player, const uint8_t *view, double *risk) {
    if (!player->risks) { /* most views have a safe cell, and never need this memory */
        int error = msi_player_init(player);
        if (error) return error;
    }
    player->flagged_view = can_avoid_flags(&player->solver.position, view) ? view : NULL;
    int32_t spot = msi_choose_guess(player);
    if (spot > 0) *risk = msi_real_risk(player, spot);
    return spot;
}

static int count_and_weigh(msi_solver *solver) {
    int error = msi_count_layouts(solver);
    return error ? error : msi_weigh(solver);
}

/* Makes sure that some layout fits, and decides the certain cells. It stops early once it knows a
 * safe cell without a flag. Sets *weighed if it had to weigh the position. */
static int deduce(msi_solver *solver, msi_safe_search *search, bool *weighed) {
    int error = msi_sweep(solver);
    if (error) return error;
    /* Otherwise the total allows every layout of the clues, so the sweep has told all. */
    if (msi_total_matters(solver)) {
        error = msi_count_layouts(solver);
        if (error) return error;
        if (msi_unflagged_safe_spot(&solver->position, search)) return MS_OK;
        error = msi_weigh(solver);
        if (error) return error;
        *weighed = true;
    }
    msi_decide_certain(solver, *weighed);
    return MS_OK;
}

int32_t msi_choose_hint(msi_player *player, msi_safe_search *search, double *risk) {
    msi_solver *solver = &player->solver;
    const msi_position *position = &solver->position;
    int32_t decided_before = position->decided_count;
    bool weighed = false;
    *risk = 0;
    int error = deduce(solver, search, &weighed);
    /* Even in a position that is too hard, simple steps may have found a safe cell. */
    if (error && error != MS_ERROR_TOO_HARD) return error;
    int32_t spot = safe_spot(position, search);
    if (spot) return spot;
    if (error) return error;
    if (position->unknown_count == 0) return 0;

    if (position->decided_count > decided_before) {
        /* Sweep again, since the boxes still hold the mines that were just decided. */
        msi_allow_work(solver, MSI_WORK_PER_TASK);
        error = msi_analyse(solver);
    } else if (!weighed) {
        error = count_and_weigh(solver);
    }
    if (error) return error;
    return guess(player, search->view, risk);
}

typedef struct {
    msi_views views;
    ms_cell *cells;
    double *risks;
} hint_job;

static void hint_each(const void *opaque, msi_walk *walk) {
    const hint_job *job = opaque;
    msi_player player = {0};
    walk->error = msi_solver_init(&player.solver, job->views.stack.grid, job->views.stack.host);
    while (msi_read_next_view(&job->views, walk, &player.solver)) {
        if (!player.solver.position.has_total) {
            walk->error = MS_ERROR_MINES;
            break;
        }
        double risk;
        msi_safe_search search = {.view = msi_view_at(&job->views, walk->at)};
        int32_t spot = msi_choose_hint(&player, &search, &risk);
        if (spot > 0) {
            job->cells[walk->at] = msi_cell_at_spot(&player.solver.position, spot);
            job->risks[walk->at] = risk;
        } else {
            job->cells[walk->at] = (ms_cell){-1, -1};
            job->risks[walk->at] = 1;
            walk->error = spot; /* MS_OK if there is just nothing to open */
        }
    }
    msi_player_release(&player);
}

int ms_stack_hint(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                  size_t total_count, ms_cell *cells, double *risks, size_t *fault,
                  const ms_host *host) {
    hint_job job = {{{grid, count, host}, views, totals, total_count}, cells, risks};
    return msi_run_views(&job.views, hint_each, CELL_NANOSECONDS, fault);
}

int ms_hint(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, ms_cell *cell,
            double *risk, const ms_host *host) {
    ms_cell best;
    double its_risk;
    int error = ms_stack_hint(ms_default_grid(rows, cols), 1, view, &mines, 1, &best, &its_risk,
                              NULL, host);
    if (error) return error;
    if (best.row < 0) { /* nothing to open */
        *risk = 0;
        return false;
    }
    *cell = best;
    *risk = its_risk;
    return true;
}
