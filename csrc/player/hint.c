/* The best cell to open in a view. */
#include "player.h"

static ms_cell cell_at(const ms_position *position, int32_t spot) {
    return (ms_cell){spot / position->stride - 1, spot % position->stride - 1};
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
    if ((error = ms_player_init(player))) return error;
    if ((spot = ms_choose_guess(player)) > 0) *risk = ms_real_risk(player, spot);
    return spot;
}

int ms_hint(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, ms_cell *cell,
            double *risk, const ms_host *host) {
    ms_player player = {0};
    int32_t spot = ms_solver_init_view(&player.solver, rows, cols, view, mines, host);
    if (spot == MS_OK) spot = choose(&player, view, risk);
    if (spot > 0) *cell = cell_at(&player.solver.position, spot);
    ms_player_release(&player);
    return MS_MIN(spot, 1);
}
