/* The best cell to open in a view. */
#include "../solver/views.h"
#include "player.h"

enum { CELL_NANOSECONDS = 50 };

static ms_cell cell_at(const ms_position *position, int32_t spot) {
    return ms_cell_at(ms_position_grid(position), ms_cell_of(position, spot));
}

/* A spot that is known to be safe, without a flag if there is one; or 0. */
static int32_t safe_spot(const ms_position *position, const uint8_t *view) {
    int32_t flagged = 0;
    for (int32_t i = 0; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        if (position->spots[spot].knowledge != MS_KNOWN_SAFE) continue;
        if (view[ms_cell_of(position, spot)] != MS_FLAG) return spot;
        flagged = spot;
    }
    return flagged;
}

/* Whether the view has flags, and a guess can keep off them. */
static bool can_avoid_flags(const ms_position *position, const uint8_t *view) {
    if (!memchr(view, MS_FLAG, ms_area(ms_position_grid(position)))) return false;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MS_UNKNOWN) continue;
        if (view[ms_cell_of(position, spot)] != MS_FLAG) return true;
    }
    return false;
}

/* Returns a spot, or 0 with nothing to open, or an error. */
static int32_t choose(ms_player *player, const uint8_t *view, double *risk) {
    ms_solver *solver = &player->solver;
    int error = ms_analyse(solver);
    if (error && error != MS_ERROR_TOO_HARD) return error;
    int32_t decided_before = solver->position.decided_count;
    if (!error) ms_decide_certain(solver, true);
    int32_t spot = safe_spot(&solver->position, view);
    *risk = 0;
    if (spot || error || solver->position.unknown_count == 0) return spot ? spot : error;
    if (solver->position.decided_count > decided_before) {
        /* Weighed again, since the boxes still hold the mines that were just decided. */
        ms_allow_steps(solver, MS_STEPS_PER_TASK);
        if ((error = ms_analyse(solver))) return error;
    }
    if (!player->risks && (error = ms_player_init(player))) return error;
    player->flagged_view = can_avoid_flags(&solver->position, view) ? view : NULL;
    if ((spot = ms_choose_guess(player)) > 0) *risk = ms_real_risk(player, spot);
    return spot;
}

typedef struct {
    ms_views views;
    ms_cell *cells;
    double *risks;
} hint_job;

static void hint_each(const void *opaque, ms_walk *walk) {
    const hint_job *job = opaque;
    ms_player player = {0};
    walk->error = ms_solver_init(&player.solver, job->views.stack.grid, job->views.stack.host);
    while (ms_read_on(&job->views, walk, &player.solver)) {
        double risk;
        int32_t spot = choose(&player, ms_view_at(&job->views, walk->at), &risk);
        job->cells[walk->at] =
            spot > 0 ? cell_at(&player.solver.position, spot) : (ms_cell){-1, -1};
        job->risks[walk->at] = spot > 0 ? risk : 1;
        walk->error = MS_MIN(spot, MS_OK);
    }
    ms_player_release(&player);
}

int ms_stack_hint(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                  size_t total_count, ms_cell *cells, double *risks, size_t *fault,
                  const ms_host *host) {
    hint_job job = {{{grid, count, host}, views, totals, total_count}, cells, risks};
    return ms_run_views(&job.views, hint_each, CELL_NANOSECONDS, fault);
}

int ms_hint(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, ms_cell *cell,
            double *risk, const ms_host *host) {
    ms_cell best;
    double its_risk;
    int error = ms_stack_hint(ms_default_grid(rows, cols), 1, view, &mines, 1, &best, &its_risk,
                              NULL, host);
    if (error) return error;
    *risk = best.row < 0 ? 0 : its_risk;
    if (best.row >= 0) *cell = best;
    return best.row >= 0;
}
