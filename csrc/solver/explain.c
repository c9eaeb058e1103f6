/* Why a cell is safe. First the easiest steps are taken, until one finds a safe cell. Then, from
 * the last step back, each clue is left out if the last step still finds one without it. */
#include "steps.h"

typedef struct {
    int32_t first, count; /* its numbers, in the proof's list */
    bool total;
    int32_t decided_before;
} claim;

typedef struct {
    ms_solver solver;
    MS_ARRAY(claim) claims;
    MS_ARRAY(int32_t) numbers;
    size_t first_kept; /* while pruning, the claims from here on are those that are needed */
} proof;

static bool found_safe(const ms_position *position, int32_t since) {
    for (int32_t i = since; i < position->decided_count; i++)
        if (position->spots[position->decided[i]].knowledge == MS_KNOWN_SAFE) return true;
    return false;
}

static int add_claim(proof *why, const int32_t *numbers, int32_t count, bool total) {
    if (!MS_RESERVE(why->claims, why->claims.count + 1) ||
        !MS_RESERVE(why->numbers, why->numbers.count + (size_t)count + 1))
        return MS_ERROR_MEMORY;
    memcpy(why->numbers.at + why->numbers.count, numbers, (size_t)count * sizeof *numbers);
    why->claims.at[why->claims.count++] =
        (claim){(int32_t)why->numbers.count, count, total, why->solver.position.decided_count};
    why->numbers.count += (size_t)count;
    return MS_OK;
}

/* Takes a step of this size that finds a safe cell, or else those that find mines. */
static int take_steps(proof *why, int size) {
    ms_solver *solver = &why->solver;
    const ms_position *position = &solver->position;
    ms_small_step step;
    for (int safe = true; safe >= 0; safe--) {
        for (int32_t i = 0; i <= position->clue_count; i++) {
            int error = ms_spend(solver, 1);
            bool found = i < position->clue_count
                             ? ms_find_step_around(solver, position->clues[i], size, safe, &step)
                             : ms_find_step_with_total(solver, position->clues,
                                                       position->clue_count, size, safe, &step);
            if (!error && found)
                error = add_claim(why, step.numbers, step.number_count, step.total);
            if (!error && found) ms_take_step(solver, &step);
            if (error || (found && step.safe)) return error;
        }
    }
    return MS_OK;
}

/* There must be a safe cell to find. */
static int prove(proof *why) {
    const ms_position *position = &why->solver.position;
    for (int size = 1; size <= MS_FEW_CLUES;) {
        int32_t before = position->decided_count;
        int error = take_steps(why, size);
        if (error || found_safe(position, before)) return error;
        size = position->decided_count > before ? 1 : size + 1;
    }
    return add_claim(why, position->clues, position->clue_count, true);
}

/* No cell may know any clue, so that a large step sees only its own. */
static int replay(proof *why, const claim *one) {
    ms_solver *solver = &why->solver;
    ms_position *position = &solver->position;
    int32_t *numbers = why->numbers.at + one->first, before = position->decided_count;
    if (one->count + one->total <= MS_FEW_CLUES) {
        ms_small_step step = {.number_count = one->count, .total = one->total};
        memcpy(step.numbers, numbers, (size_t)one->count * sizeof *numbers);
        if (ms_weigh_step(solver, &step)) ms_take_step(solver, &step);
        return ms_spend(solver, 1 + position->decided_count - before);
    }
    for (int32_t i = 0; i < one->count; i++) ms_toggle_clue(position, numbers[i]);
    int error = ms_take_large_step(solver, numbers, one->count, one->total);
    for (int32_t i = 0; i < one->count; i++)
        MS_EACH_DIRECTION (d, ms_directions(position, numbers[i]))
            position->spots[ms_next(position, numbers[i], d)].clues = 0;
    return error;
}

/* Returns whether this claim, and then those that are kept, still find a safe cell; or an error. */
static int still_proves(proof *why, const claim *one) {
    ms_position *position = &why->solver.position;
    int error = replay(why, one);
    for (size_t i = why->first_kept; i < why->claims.count && !error; i++)
        error = replay(why, &why->claims.at[i]);
    bool proves = found_safe(position, one->decided_before);
    ms_take_back(position, one->decided_before);
    return error ? error : proves;
}

/* Moves the last `run` of `count` numbers to their front. */
static void rotate(int32_t *numbers, int32_t count, int32_t run) {
    int32_t spans[3][2] = {{0, count}, {0, run}, {run, count}};
    for (int span = 0; span < 3; span++) {
        for (int32_t i = spans[span][0], j = spans[span][1] - 1; i < j; i++, j--) {
            int32_t held = numbers[i];
            numbers[i] = numbers[j], numbers[j] = held;
        }
    }
}

/* Numbers go in runs that halve, since a large step starts with far more than it needs. */
static int prune(proof *why, claim *one) {
    ms_take_back(&why->solver.position, one->decided_before);
    claim trial = *one;
    trial.total = false;
    int proves = one->total ? still_proves(why, &trial) : false;
    if (proves > 0) *one = trial;
    for (int32_t run = one->count; run > 0 && proves >= 0; run /= 2) {
        for (int32_t untried = one->count, length; untried > 0 && proves >= 0; untried -= length) {
            trial = *one;
            trial.count -= length = MS_MIN(run, untried);
            if ((proves = still_proves(why, &trial)) > 0)
                *one = trial;
            else
                rotate(why->numbers.at + one->first, one->count, length);
        }
    }
    return MS_MIN(proves, MS_OK);
}

/* Leaves the position as it stood before the first claim. */
static int prune_all(proof *why) {
    ms_position *position = &why->solver.position;
    for (int32_t spot = 0; spot < position->spot_count; spot++) position->spots[spot].clues = 0;
    why->first_kept = why->claims.count;
    for (size_t i = why->claims.count; i-- > 0;) {
        claim one = why->claims.at[i];
        int error = prune(why, &one);
        if (error) return error;
        if (one.count || one.total) why->claims.at[--why->first_kept] = one;
    }
    return MS_OK;
}

/* Appends those of the spots that have this knowledge, and returns how many. */
static size_t list_cells(const ms_position *position, int32_t *spots, int32_t count,
                         ms_knowledge knowledge, ms_cell **end) {
    const ms_cell *first = *end;
    ms_sort_spots(spots, count);
    for (int32_t i = 0; i < count; i++)
        if (position->spots[spots[i]].knowledge == knowledge)
            *(*end)++ = ms_cell_at(ms_position_grid(position), ms_cell_of(position, spots[i]));
    return (size_t)(*end - first);
}

static int write_steps(proof *why, ms_step **out) {
    ms_position *position = &why->solver.position;
    claim *claims = why->claims.at + why->first_kept;
    size_t count = why->claims.count - why->first_kept, cells = 0;
    int error = MS_OK;
    for (size_t i = 0; i < count && !error; i++) {
        claims[i].decided_before = position->decided_count;
        cells += (size_t)claims[i].count;
        error = replay(why, &claims[i]);
    }
    ms_step *steps = error ? NULL
                           : malloc(count * sizeof *steps +
                                    (cells + (size_t)position->decided_count) * sizeof(ms_cell));
    if (!steps) return error ? error : MS_ERROR_MEMORY;
    ms_cell *end = (ms_cell *)(steps + count);
    for (size_t i = 0; i < count; i++) {
        int32_t *decided = position->decided + claims[i].decided_before;
        int32_t length = (i + 1 < count ? claims[i + 1].decided_before : position->decided_count) -
                         claims[i].decided_before;
        steps[i].total = claims[i].total;
        steps[i].numbers = end;
        steps[i].number_count =
            list_cells(position, why->numbers.at + claims[i].first, claims[i].count, MS_OPEN, &end);
        steps[i].safe = end;
        steps[i].safe_count = list_cells(position, decided, length, MS_KNOWN_SAFE, &end);
        steps[i].mines = end;
        steps[i].mine_count = list_cells(position, decided, length, MS_KNOWN_MINE, &end);
    }
    *out = steps;
    return MS_OK;
}

/* Turns the flags that are certainly right into open mines, and sets the position to that view,
 * with nothing deduced. Returns whether any cell is safe, or an error. */
static int prepare(ms_solver *solver, uint8_t *view, int32_t mines) {
    ms_position *position = &solver->position;
    int error = ms_solver_read(solver, view, mines);
    if (error || (error = ms_analyse(solver))) return error;
    ms_decide_certain(solver, true);
    if (!found_safe(position, 0)) return false;
    for (int32_t i = 0; i < position->decided_count; i++) {
        uint8_t *code = view + ms_cell_of(position, position->decided[i]);
        if (*code == MS_FLAG && position->spots[position->decided[i]].knowledge == MS_KNOWN_MINE)
            *code = MS_MINE;
    }
    position->clue_count = ms_position_survey(position, view, mines);
    for (int32_t i = 0; i < position->clue_count; i++) ms_toggle_clue(position, position->clues[i]);
    return true;
}

int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps, size_t *count,
               const ms_host *host) {
    if (ms_check_grid(grid)) return MS_ERROR_SIZE;
    proof why = {0};
    uint8_t *copy = NULL;
    ms_step *found = NULL;
    int result = ms_solver_init(&why.solver, grid, host);
    if (!result)
        result = (copy = malloc(ms_area(grid)))
                     ? prepare(&why.solver, memcpy(copy, view, ms_area(grid)), mines)
                     : MS_ERROR_MEMORY;
    if (result > 0 && !(result = prove(&why)) && !(result = prune_all(&why)))
        result = write_steps(&why, &found);
    if (!result) *steps = found, *count = why.claims.count - why.first_kept;
    free(copy);
    free(why.claims.at);
    free(why.numbers.at);
    ms_solver_release(&why.solver);
    return result;
}

void ms_steps_free(ms_step *steps) {
    free(steps);
}
