/* Judging every move of a game. The earlier views are rebuilt from the history: an open cell never
 * changes, so the present view tells what each move showed. The board is never looked at. */
#include "../base/codes.h"
#include "../play/game_state.h"
#include "judge.h"

#include <math.h>
#include <stdlib.h>

static const ms_judgement UNJUDGED = {MS_UNJUDGED, MS_UNGRADED, .risk = NAN, .least_risk = NAN};
static const ms_judgement PROTECTED = {MS_PROVEN, MS_EASY, .risk = 0, .least_risk = 0};

typedef struct {
    const ms_game *game;
    uint8_t *view; /* as it was before the move in hand */
    msi_judge judge;
    bool fits_solver; /* false if the board has more cells than the solver takes */
} game_review;

/* Whether the game's first reveal could not hit a mine. */
static bool starts_protected(const ms_game *game) {
    if (msi_first_click_of(&game->field.options) == MS_CLICK_ANY) return false;
    if (!game->start_view) return true;
    for (size_t cell = 0; cell < msi_game_cells(game); cell++) {
        uint8_t code = game->start_view[cell];
        if (!msi_is_closed(code) && code != MS_VOID) return false;
    }
    return true;
}

static bool is_worse(ms_judgement one, ms_judgement other) {
    if (one.risk != other.risk) return one.risk > other.risk;
    return one.difficulty > other.difficulty;
}

/* A chord clicks each hidden neighbour. A recorded chord has at least one. */
static int judge_chord(msi_judge *judge, int32_t cell, ms_judgement *worst) {
    const msi_position *position = &judge->deducer.solver.position;
    int32_t spot = msi_spot_of(position, cell);
    *worst = PROTECTED; /* no click is better */
    MSI_EACH_DIRECTION (d, msi_directions(position, spot)) {
        int32_t neighbor = msi_neighbor(position, spot, d);
        if (position->spots[neighbor].knowledge == MSI_OUTSIDE) continue;
        ms_judgement click;
        int error = msi_judge_cell(judge, msi_cell_of(position, neighbor), &click);
        if (error) return error;
        if (click.verdict != MS_WASTED && is_worse(click, *worst)) *worst = click;
    }
    return MS_OK;
}

static int judge_move(game_review *review, msi_record move, ms_judgement *judgement) {
    if (!review->fits_solver) return MS_ERROR_TOO_HARD;
    int error = msi_judge_read(&review->judge, review->view, review->game->field.options.mines);
    if (error) return error;
    if (move.kind == MS_MOVE_CHORD) return judge_chord(&review->judge, move.cell, judgement);
    return msi_judge_cell(&review->judge, move.cell, judgement);
}

/* Makes the move in the review's view. */
static void show_move(game_review *review, msi_record move, const msi_patch *patches) {
    uint8_t *view = review->view;
    if (move.kind == MS_MOVE_FLAG) {
        view[move.cell] = view[move.cell] == MS_FLAG ? MS_HIDDEN : MS_FLAG;
        return;
    }
    int32_t cells = (int32_t)msi_game_cells(review->game);
    for (int32_t i = 0; i < move.patch_count; i++) {
        int32_t start = msi_patch_start(patches[i]);
        msi_blend(view + start, review->game->field.view + start, cells - start, patches[i].bits);
    }
}

static int judge_moves(game_review *review, ms_judgement *judgements, const ms_host *host) {
    const ms_game *game = review->game;
    const msi_patch *patches = game->history.patches;
    bool is_protected = starts_protected(game);
    int64_t unpolled = 0;
    for (size_t i = 0; i < game->history.record_count; i++) {
        msi_record move = game->history.records[i];
        if (move.kind == MS_MOVE_FLAG) {
            judgements[i] = UNJUDGED;
        } else if (is_protected && !move.mines_hit) { /* a resumed game may have any board */
            judgements[i] = PROTECTED;
        } else {
            int error = judge_move(review, move, judgements + i);
            if (error == MS_ERROR_TOO_HARD)
                judgements[i] = UNJUDGED;
            else if (error)
                return error;
        }
        if (move.kind != MS_MOVE_FLAG) is_protected = false;
        show_move(review, move, patches);
        patches += move.patch_count;
        if (msi_interrupted_after(host, &unpolled, (int64_t)msi_game_cells(game)))
            return MS_ERROR_INTERRUPTED;
    }
    return MS_OK;
}

int ms_game_review(const ms_game *game, ms_judgement *judgements, const ms_host *host) {
    if (game->field.options.rule == MS_RULE_LOCAL) return MS_ERROR_ARGUMENT;
    ms_grid grid = msi_grid_of(&game->field.options);
    game_review review = {.game = game, .view = malloc(msi_game_cells(game))};
    if (!review.view) return MS_ERROR_MEMORY;
    if (game->start_view)
        memcpy(review.view, game->start_view, msi_game_cells(game));
    else
        msi_hide_all(grid, review.view);

    int error = msi_deducer_init(&review.judge.deducer, grid, host);
    review.fits_solver = error != MS_ERROR_TOO_HARD;
    if (!error || !review.fits_solver) error = judge_moves(&review, judgements, host);
    msi_deducer_release(&review.judge.deducer);
    free(review.view);
    return error;
}
