/* Looks for the simplest cause first: one number, then two, then more. The total is blamed only if
 * the numbers agree with each other. */
#include "diagnosis.h"

#include "shrink.h"
#include "solver.h"

enum { STEPS_PER_CLASH = 100 * 1000 * 1000, STEPS_PER_NUMBER = 8 };

/* ---- The total ---- */

/* After counting. `known` is the number of mines that are open or decided. */
static int list_totals(const ms_solver *solver, int32_t known, ms_diagnosis *found) {
    ms_series frontier = solver->frontier;
    found->cause = MS_CAUSE_TOTAL;
    found->totals = malloc((size_t)(frontier.high - frontier.low + 1) * sizeof *found->totals);
    if (!found->totals) return MS_ERROR_MEMORY;
    ms_mine_range *last = NULL;
    for (int32_t used = frontier.low; used <= frontier.high; used++) {
        if (ms_term(solver, frontier, used)->digits == 0) continue;
        int32_t fewest = known + used;
        if (!last || fewest > last->most + 1) {
            last = &found->totals[found->range_count++];
            last->fewest = fewest;
        }
        last->most = fewest + solver->free_count;
    }
    return MS_OK;
}

/* ---- The numbers ----
 *
 * Each search takes a surveyed position, in which nothing is decided and no cell knows a clue. It
 * moves the numbers at fault to the front of the list, and returns how many they are. */

static int32_t find_impossible(const ms_position *position, int32_t *numbers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        ms_spot number = position->spots[numbers[i]];
        if (number.need >= 0 && number.need <= ms_direction_count(number.unknown)) continue;
        numbers[0] = numbers[i];
        return 1;
    }
    return 0;
}

/* Returns a clue that allows fewer mines than this one must put beside it, or 0. */
static int32_t overfilled_by(const ms_position *position, int32_t clue) {
    ms_overlap others[MS_MOST_OVERLAPS];
    ms_spot ours = position->spots[clue];
    int count = ms_overlaps(position, clue, others);
    for (int i = 0; i < count; i++) {
        int fewest_shared = ours.need - ms_direction_count(ours.unknown ^ others[i].ours);
        if (fewest_shared > position->spots[others[i].clue].need) return others[i].clue;
    }
    return 0;
}

static int32_t find_pair(ms_solver *solver, int32_t *numbers, int32_t count) {
    ms_position *position = &solver->position;
    int64_t unpolled = 0;
    for (int32_t i = 0; i < count; i++) ms_toggle_clue(position, numbers[i]);
    for (int32_t i = 0; i < count; i++) {
        if (ms_interrupted_after(solver->host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        int32_t other = overfilled_by(position, numbers[i]);
        if (!other) continue;
        numbers[0] = numbers[i];
        numbers[1] = other;
        return 2;
    }
    ms_forget_clues(position, numbers, count);
    return 0;
}

typedef struct {
    ms_solver *solver;
    const int32_t *numbers;
    bool sweeps; /* or else it sees only what follows from one or two numbers at a time */
} clash_test;

static int still_clash(void *context, int32_t count) {
    const clash_test *test = context;
    ms_solver *solver = test->solver;
    ms_position *position = &solver->position;
    int error = ms_spend(solver, (int64_t)count * STEPS_PER_NUMBER);
    if (error) return error;
    memcpy(position->clues, test->numbers, (size_t)count * sizeof *test->numbers);
    position->clue_count = 0;
    ms_add_clues(position, count);
    while (!error && ms_compare_clues(position)) error = ms_spend(solver, position->clue_count);
    if (!error && (test->sweeps || position->broken)) error = ms_sweep(solver);
    ms_take_back(position, 0);
    ms_forget_clues(position, test->numbers, count);
    return error == MS_ERROR_CONTRADICTION ? true : error;
}

/* Sweeping a part of a large view can be far harder than sweeping all of it. So a clash that was
 * plain without a sweep is first narrowed down without one. */
static int32_t find_clash(ms_solver *solver, int32_t *numbers, int32_t count, bool is_plain) {
    clash_test quick = {solver, numbers, false}, exact = {solver, numbers, true};
    ms_allow_steps(solver, STEPS_PER_CLASH);
    int error = is_plain ? ms_shrink(numbers, &count, still_clash, &quick) : MS_OK;
    if (!error) error = ms_shrink(numbers, &count, still_clash, &exact);
    if (error == MS_ERROR_TOO_HARD) return 0;
    return error ? error : count;
}

static ms_mine_range possible_numbers(const ms_position *position, int32_t spot) {
    int32_t mines = 0;
    MS_EACH_DIRECTION (d, ms_directions(position, spot))
        mines += position->spots[ms_next(position, spot, d)].knowledge == MS_KNOWN_MINE;
    return (ms_mine_range){mines, mines + ms_direction_count(position->spots[spot].unknown)};
}

/* After a sweep that found a contradiction. */
static int blame_numbers(ms_solver *solver, const uint8_t *view, ms_diagnosis *found) {
    ms_position *position = &solver->position;
    bool is_plain = position->broken;
    int32_t count = ms_position_survey(position, view, 0);
    if (count <= 0) return MS_ERROR_VIEW; /* another thread has changed it */
    int32_t *numbers = found->cells = malloc((size_t)count * sizeof *numbers);
    if (!numbers) return MS_ERROR_MEMORY;
    memcpy(numbers, position->clues, (size_t)count * sizeof *numbers);

    int32_t at_fault = find_impossible(position, numbers, count);
    if (!at_fault) at_fault = find_pair(solver, numbers, count);
    if (!at_fault) at_fault = find_clash(solver, numbers, count, is_plain);
    if (at_fault < 0) return at_fault;

    found->cause = at_fault == 1 ? MS_CAUSE_NUMBER : MS_CAUSE_CLASH;
    if (at_fault == 1) found->around = possible_numbers(position, numbers[0]);
    ms_sort_spots(numbers, at_fault);
    for (int32_t i = 0; i < at_fault; i++) found->cells[i] = ms_cell_of(position, numbers[i]);
    found->cell_count = at_fault;
    return MS_OK;
}

static int diagnose(ms_solver *solver, const uint8_t *view, int32_t mines, ms_diagnosis *found) {
    int error = ms_solver_read(solver, view, mines);
    if (!error) error = ms_sweep(solver);
    if (error == MS_ERROR_CONTRADICTION) return blame_numbers(solver, view, found);
    if (!error) error = ms_count_layouts(solver);
    if (error != MS_ERROR_CONTRADICTION) return error;
    return list_totals(solver, mines - solver->position.mines_left, found);
}

int ms_diagnose(ms_grid grid, const uint8_t *view, int32_t mines, ms_diagnosis *found,
                const ms_host *host) {
    *found = (ms_diagnosis){.cause = MS_CAUSE_NONE};
    ms_solver solver;
    int error = ms_solver_init(&solver, grid, host);
    if (!error) error = diagnose(&solver, view, mines, found);
    ms_solver_release(&solver);
    return error;
}

void ms_diagnosis_release(ms_diagnosis *found) {
    free(found->cells);
    free(found->totals);
}
