/* Most numbers that must stay are found by a search for a rival: a second layout that fits the
 * view. No step can decide a cell on which two layouts differ. A view that had no rival can gain
 * one only by breaking the number that was just hidden, so only that cell and its neighbours are in
 * doubt. Whatever the search leaves open goes to the deducer. */
#include "pencil_check.h"

#include "../solver/steps.h"

enum { WORK_PER_READING = 100, WORK_PER_CELL = 2, WORK_PER_CLUE = 10, WORK_PER_TURN = 40 };

/* A longer search costs more than the deducer would. */
enum { MOST_TURNS = 100 };

enum { NO_SPOT = 0 };

/* The spots in doubt. */
typedef struct {
    int32_t spots[1 + MS_MAX_NEIGHBORS];
    int count;
} doubts;

int msi_checker_init(msi_checker *checker, ms_grid grid, int32_t mines, const ms_host *host) {
    *checker = (msi_checker){.mines = mines};
    int error = msi_deducer_init(&checker->deducer, grid, host);
    if (error) return error;
    checker->mined =
        calloc((size_t)checker->deducer.solver.position.spot_count, sizeof *checker->mined);
    checker->supposed = malloc(msi_area(grid) * sizeof *checker->supposed);
    return checker->mined && checker->supposed ? MS_OK : MS_ERROR_MEMORY;
}

void msi_checker_release(msi_checker *checker) {
    msi_deducer_release(&checker->deducer);
    free(checker->mined);
    free(checker->supposed);
}

void msi_checker_set_board(msi_checker *checker, const uint8_t *board) {
    const msi_position *position = &checker->deducer.solver.position;
    for (int32_t cell = 0; cell < position->rows * position->cols; cell++)
        checker->mined[msi_spot_of(position, cell)] = board[cell] == MS_MINE;
}

static doubts doubts_around(const msi_position *position, int32_t cell) {
    int32_t spot = msi_spot_of(position, cell);
    doubts found = {.spots = {spot}, .count = 1};
    MSI_EACH_DIRECTION (d, msi_directions(position, spot))
        found.spots[found.count++] = msi_neighbor(position, spot, d);
    return found;
}

static int32_t first_undecided(const msi_position *position, const doubts *doubted) {
    for (int i = 0; i < doubted->count; i++)
        if (position->spots[doubted->spots[i]].knowledge == MSI_UNKNOWN) return doubted->spots[i];
    return NO_SPOT;
}

/* ---- The search for a rival ----
 *
 * To flip a spot is to suppose the opposite of what the board has there. The search flips a spot in
 * doubt, and takes every undecided spot to be as on the board. A clue that is then wrong needs one
 * more flip among its cells, and so on, by backtracking, until no clue is wrong:
 *
 *     board    * 1 . 1 *          Flipping the left mine makes the first 1 wrong. The middle cell
 *     rival    . 1 * 1 .          mends that, and the right mine then mends the second 1.
 *
 * So it looks only at cells near the hidden number, however large the board is. */

typedef enum { RIVAL_FOUND, NO_RIVAL, GAVE_UP } verdict;

/* What the search should do next, if `spot` is not NO_SPOT: flip it. */
typedef struct {
    int32_t spot;
    int choices; /* how many spots could mend the same clue */
} mending;

/* Makes this number's mending the best, if the number is wrong and has fewer choices. */
static void consider_number(const msi_checker *checker, int32_t number, mending *best) {
    const msi_position *position = &checker->deducer.solver.position;
    mending of_kind[2] = {{NO_SPOT, 0}, {NO_SPOT, 0}}; /* [false] safe spots, [true] mines */
    MSI_EACH_DIRECTION (d, position->spots[number].unknown) {
        int32_t spot = msi_neighbor(position, number, d);
        of_kind[checker->mined[spot]].spot = spot;
        of_kind[checker->mined[spot]].choices++;
    }
    int excess = of_kind[true].choices - position->spots[number].need;
    if (excess != 0 && of_kind[excess > 0].choices < best->choices) *best = of_kind[excess > 0];
}

/* An undecided spot of this kind with the fewest clues beside it, or NO_SPOT. */
static int32_t loosest_spot(msi_checker *checker, bool is_mine) {
    const msi_position *position = &checker->deducer.solver.position;
    int32_t loosest = NO_SPOT;
    int fewest = MS_MAX_NEIGHBORS + 1;
    for (int32_t spot = 0; spot < position->spot_count && fewest > 0; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN) continue;
        if (checker->mined[spot] != is_mine) continue;
        int clues = msi_direction_count(position->spots[spot].clues);
        if (clues >= fewest) continue;
        fewest = clues;
        loosest = spot;
    }
    checker->deducer.solver.work += position->spot_count;
    return loosest;
}

/* Returns whether the flips made since decision `first` give a rival. If not, writes a spot to flip
 * next, or NO_SPOT at a dead end. */
static bool is_rival(msi_checker *checker, int32_t first, int32_t *next) {
    const msi_position *position = &checker->deducer.solver.position;
    mending best = {NO_SPOT, MS_MAX_NEIGHBORS + 1};
    int32_t extra_mines = 0;
    for (int32_t i = first; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        bool is_mine = position->spots[spot].knowledge == MSI_KNOWN_MINE;
        if (is_mine == checker->mined[spot]) continue;
        extra_mines += is_mine ? 1 : -1;
        checker->deducer.solver.work += WORK_PER_CLUE;
        MSI_EACH_DIRECTION (d, position->spots[spot].clues)
            consider_number(checker, msi_neighbor(position, spot, d), &best);
    }
    *next = best.spot;
    if (best.spot != NO_SPOT) return false;
    if (!position->has_total || extra_mines == 0) return true;
    *next = loosest_spot(checker, extra_mines > 0);
    return false;
}

/* Leaves its suppositions in the position. */
static verdict seek_rival(msi_checker *checker, const doubts *doubted) {
    msi_position *position = &checker->deducer.solver.position;
    int32_t *supposed = checker->supposed;
    int32_t depth = 0;
    for (int turn = 0; turn < MOST_TURNS; turn++) {
        checker->deducer.solver.work += WORK_PER_TURN;
        int32_t spot = NO_SPOT;
        if (depth == 0) {
            spot = first_undecided(position, doubted);
            if (spot == NO_SPOT) return NO_RIVAL;
        } else if (!position->broken && is_rival(checker, supposed[0], &spot)) {
            return RIVAL_FOUND;
        }
        if (spot != NO_SPOT) {
            supposed[depth++] = position->decided_count;
            msi_decide(position, spot, !checker->mined[spot]);
        } else { /* the last flip leads nowhere, so that spot is as on the board */
            spot = position->decided[supposed[--depth]];
            msi_take_back(position, supposed[depth]);
            msi_decide(position, spot, checker->mined[spot]);
        }
        msi_propagate(position);
    }
    return GAVE_UP;
}

/* ---- The questions ---- */

static int charge_for_reading(msi_checker *checker) {
    msi_solver *solver = &checker->deducer.solver;
    return msi_spend(solver, WORK_PER_READING + WORK_PER_CELL * solver->position.spot_count);
}

/* As msi_deduce, but within the puzzle's own work limit. */
static int take_small_steps(msi_checker *checker, const uint8_t *view, ms_difficulty level) {
    msi_solver *solver = &checker->deducer.solver;
    int64_t work_limit = solver->work_limit;
    int error = msi_deduce(&checker->deducer, view, checker->mines, level);
    solver->work_limit = work_limit;
    return error ? error : charge_for_reading(checker);
}

int msi_decides_all(msi_checker *checker, const uint8_t *view, ms_difficulty level) {
    msi_solver *solver = &checker->deducer.solver;
    msi_position *position = &solver->position;
    /* Steps of three clues come before a sweep, since they leave it far narrower components. */
    int error = take_small_steps(checker, view, MSI_MIN(level, MS_HARD));
    if (error) return error;
    if (level == MS_EXTREME && position->unknown_count > 0) {
        msi_sort_clues(position);
        error =
            msi_take_large_step(solver, position->clues, position->clue_count, position->has_total);
        if (error) return error;
    }
    return position->unknown_count == 0;
}

int msi_still_decides_all(msi_checker *checker, const uint8_t *view, int32_t cell,
                          ms_difficulty level) {
    if (level < MS_HARD) return msi_decides_all(checker, view, level);
    msi_position *position = &checker->deducer.solver.position;
    msi_position_read(position, view, checker->mines);
    int error = charge_for_reading(checker);
    if (error) return error;
    doubts doubted = doubts_around(position, cell);
    verdict found = seek_rival(checker, &doubted);
    if (found == RIVAL_FOUND) return false;
    if (found == NO_RIVAL && level == MS_EXTREME) return true;
    return msi_decides_all(checker, view, level);
}
