/* Advice for a game in play. The adviser sees the game's view and history, never its board.
 *
 * It keeps a position from one hint to the next. While the game only goes forwards, all that was
 * deduced stays true, so the position just learns the cells in the history's new patches. Most
 * hints then name a cell that is already known to be safe. */
#include "adviser.h"

#include "../base/codes.h"
#include "../base/options.h"
#include "../play/game.h"
#include "hint.h"
#include "simulate.h"

#include <math.h>

/* Learning this many patches takes well under a millisecond. */
enum { MOST_QUICK_PATCHES = 256 };

struct ms_adviser {
    const ms_game *game;
    msi_player player;      /* all zero until the first hint, and after an error */
    bool has_position;      /* whether the player has read a view */
    uint64_t rewinds;       /* the game's count of them when that view was read */
    size_t patches_learned; /* how far into the game's history the position has come */
    msi_safe_search search;
};

int ms_adviser_new(const ms_game *game, ms_adviser **out) {
    ms_adviser *adviser = malloc(sizeof *adviser);
    if (!adviser) return MS_ERROR_MEMORY;
    *adviser = (ms_adviser){.game = game};
    *out = adviser;
    return MS_OK;
}

void ms_adviser_free(ms_adviser *adviser) {
    if (!adviser) return;
    msi_player_release(&adviser->player);
    free(adviser);
}

/* ---- Following the game ---- */

/* After an error the position may be half changed, and the solver may hold much memory. */
static void forget_position(ms_adviser *adviser) {
    msi_player_release(&adviser->player);
    *adviser = (ms_adviser){.game = adviser->game};
}

static bool can_go_on(const ms_adviser *adviser, const msi_trail *trail) {
    return adviser->has_position && adviser->rewinds == trail->rewinds;
}

static int read_view(ms_adviser *adviser, const msi_trail *trail, const ms_host *host) {
    ms_options options = ms_game_options(adviser->game);
    const uint8_t *view = ms_game_view(adviser->game);
    msi_solver *solver = &adviser->player.solver;
    if (!adviser->has_position) {
        int error = msi_solver_init(solver, msi_grid_of(&options), host);
        if (error) return error;
    }
    adviser->has_position = true;
    adviser->rewinds = trail->rewinds;
    adviser->patches_learned = trail->patch_count;
    adviser->search = (msi_safe_search){.view = view};
    return msi_solver_read(solver, view, options.mines);
}

/* The cell may be in several patches, as when it was flagged before it was opened. */
static void learn_cell(ms_adviser *adviser, int32_t cell) {
    msi_position *position = &adviser->player.solver.position;
    msi_safe_search *search = &adviser->search;
    int32_t spot = msi_spot_of(position, cell);
    uint8_t knowledge = position->spots[spot].knowledge;
    uint8_t code = search->view[cell];
    if (msi_is_closed(code)) {
        bool safe_cell_lost_its_flag = knowledge == MSI_KNOWN_SAFE && code == MS_HIDDEN;
        if (safe_cell_lost_its_flag) search->first_hidden = search->first_closed;
        return;
    }
    if (knowledge == MSI_UNKNOWN) msi_decide(position, spot, code == MS_MINE);
    if (knowledge != MSI_OPEN && msi_is_number(code)) msi_learn_number(position, spot, code);
}

/* Only the host can make this fail. */
static int learn_changes(ms_adviser *adviser, const msi_trail *trail, const ms_host *host) {
    int64_t unpolled = 0;
    while (adviser->patches_learned < trail->patch_count) {
        msi_patch patch = trail->patches[adviser->patches_learned++];
        for (uint64_t rest = patch.bits; rest; rest &= rest - 1) {
            learn_cell(adviser, msi_patch_start(patch) + msi_lowest_bit(rest));
            if (msi_interrupted_after(host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        }
    }
    msi_propagate(&adviser->player.solver.position);
    return MS_OK;
}

static int catch_up(ms_adviser *adviser, const ms_host *host) {
    msi_trail trail = msi_game_trail(adviser->game);
    adviser->player.solver.host = host;
    if (can_go_on(adviser, &trail)) return learn_changes(adviser, &trail, host);
    return read_view(adviser, &trail, host);
}

/* ---- Hints ---- */

/* Where the player likes to start, or another cell if that one has a flag. */
static ms_cell first_click(const ms_game *game) {
    ms_options options = ms_game_options(game);
    ms_grid grid = msi_grid_of(&options);
    const uint8_t *view = ms_game_view(game);
    ms_cell liked = msi_first_cell(&options);
    if (view[msi_cell_number(&options, &liked)] == MS_HIDDEN) return liked;
    const uint8_t *hidden = memchr(view, MS_HIDDEN, msi_area(grid));
    return hidden ? msi_cell_at(grid, (int32_t)(hidden - view)) : liked;
}

/* As msi_choose_hint, but by the cheapest means that finds a safe cell. The view of a game always
 * has a board that fits, so there is no contradiction to look for. */
static int32_t choose(ms_adviser *adviser, double *risk) {
    msi_solver *solver = &adviser->player.solver;
    msi_position *position = &solver->position;
    msi_allow_work(solver, MSI_WORK_PER_TASK);
    *risk = 0;
    do {
        int32_t spot = msi_unflagged_safe_spot(position, &adviser->search);
        if (spot) return spot;
        int error = msi_spend(solver, position->clue_count);
        if (error) return error;
    } while (msi_compare_clues(position));

    msi_sort_clues(position); /* so that the sweep meets them as it would in a view just read */
    return msi_choose_hint(&adviser->player, &adviser->search, risk);
}

static bool has_local_rule(const ms_game *game) {
    return ms_game_options(game).rule == MS_RULE_LOCAL;
}

int ms_adviser_hint(ms_adviser *adviser, ms_cell *cell, double *risk, const ms_host *host) {
    if (msi_game_is_protected(adviser->game)) {
        *cell = first_click(adviser->game);
        *risk = 0;
        return true;
    }
    double its_risk = 0;
    int error = catch_up(adviser, host);
    int32_t spot = error ? error : choose(adviser, &its_risk);
    if (spot < 0) {
        forget_position(adviser);
        return spot;
    }
    if (its_risk > 0 && has_local_rule(adviser->game)) its_risk = NAN;
    *risk = its_risk;
    if (spot == 0) return false;
    *cell = msi_cell_at_spot(&adviser->player.solver.position, spot);
    return true;
}

bool msi_adviser_quick_hint(ms_adviser *adviser, ms_cell *cell) {
    msi_trail trail = msi_game_trail(adviser->game);
    if (!can_go_on(adviser, &trail)) return false;
    if (trail.patch_count - adviser->patches_learned > MOST_QUICK_PATCHES) return false;
    learn_changes(adviser, &trail, NULL);
    const msi_position *position = &adviser->player.solver.position;
    int32_t spot = msi_unflagged_safe_spot(position, &adviser->search);
    if (spot) *cell = msi_cell_at_spot(position, spot);
    return spot != 0;
}

/* ---- Risks and explanations ----
 *
 * These read the view afresh. The risks take a pass over every cell in any case, and an explanation
 * must not build on what earlier hints deduced. */

int ms_adviser_probabilities(ms_adviser *adviser, double *risks, const ms_host *host) {
    const ms_game *game = adviser->game;
    if (has_local_rule(game)) return MS_ERROR_ARGUMENT;
    ms_options options = ms_game_options(game);
    ms_grid grid = msi_grid_of(&options);
    if (msi_game_is_protected(game)) {
        memset(risks, 0, msi_area(grid) * sizeof *risks);
        return MS_OK;
    }
    return ms_stack_probabilities(grid, 1, ms_game_view(game), &options.mines, 1, risks,
                                  sizeof *risks, NULL, host);
}

int ms_adviser_explain_cells(ms_adviser *adviser, const uint8_t *wanted, ms_step **steps,
                             size_t *count, const ms_host *host) {
    ms_options options = ms_game_options(adviser->game);
    return ms_explain_cells(msi_grid_of(&options), ms_game_view(adviser->game), options.mines,
                            wanted, steps, count, host);
}

int ms_adviser_explain(ms_adviser *adviser, ms_step **steps, size_t *count, const ms_host *host) {
    return ms_adviser_explain_cells(adviser, NULL, steps, count, host);
}
