/* Looks for the simplest cause first: one number, then two, then more. The total is blamed only if
 * the numbers agree with each other. */
#include "diagnosis.h"

#include "shrink.h"
#include "solver.h"

enum { WORK_PER_CLASH = 100 * 1000 * 1000, WORK_PER_NUMBER = 8 };

/* ---- The total ---- */

/* Lists the totals that would fit, once the layouts are counted. A total is the sum of the `known`
 * mines (open or decided), those `used` beside the numbers, and any count in the free cells. Ranges
 * that touch are merged. */
static int list_totals(const msi_solver *solver, int32_t known, msi_diagnosis *found) {
    msi_series frontier = solver->frontier;
    found->cause = MSI_CAUSE_TOTAL;
    found->totals = malloc((size_t)(frontier.high - frontier.low + 1) * sizeof *found->totals);
    if (!found->totals) return MS_ERROR_MEMORY;
    msi_mine_range *last = NULL;
    for (int32_t used = frontier.low; used <= frontier.high; used++) {
        if (msi_term(solver, frontier, used)->digits == 0) continue;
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
 * Each find_ function takes a position fresh from msi_position_scan, in which nothing is decided
 * and no cell knows a clue. It moves the numbers at fault to the front of the list, and returns how
 * many they are: 0 if it finds none, or an error. */

/* A number that has too many mines beside it already, or too few cells left. */
static int32_t find_impossible(const msi_position *position, int32_t *numbers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        msi_spot number = position->spots[numbers[i]];
        if (number.need >= 0 && number.need <= msi_direction_count(number.unknown)) continue;
        numbers[0] = numbers[i];
        return 1;
    }
    return 0;
}

/* Returns another clue that this one gives too many mines, or 0. For example, a 4 with two cells of
 * its own must put two mines in the cells that it shares, which overfills a 1. */
static int32_t overfilled_by(const msi_position *position, int32_t clue) {
    msi_overlap others[MSI_MOST_OVERLAPS];
    msi_spot ours = position->spots[clue];
    int count = msi_overlaps(position, clue, others);
    for (int i = 0; i < count; i++) {
        int unshared_cells = msi_direction_count(ours.unknown ^ others[i].ours);
        int fewest_shared = ours.need - unshared_cells;
        if (fewest_shared > position->spots[others[i].clue].need) return others[i].clue;
    }
    return 0;
}

/* Two numbers that cannot both be met. */
static int32_t find_pair(msi_solver *solver, int32_t *numbers, int32_t count) {
    msi_position *position = &solver->position;
    int64_t unpolled = 0;
    for (int32_t i = 0; i < count; i++) msi_toggle_clue(position, numbers[i]);
    for (int32_t i = 0; i < count; i++) {
        if (msi_interrupted_after(solver->host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        int32_t other = overfilled_by(position, numbers[i]);
        if (!other) continue;
        numbers[0] = numbers[i];
        numbers[1] = other;
        return 2;
    }
    msi_forget_clues(position, numbers, count);
    return 0;
}

typedef struct {
    msi_solver *solver;
    const int32_t *numbers;
    bool sweeps; /* or else it sees only what follows from one or two numbers at a time */
} clash_test;

/* An msi_is_enough: whether the first `count` numbers still contradict each other. */
static int still_clash(void *context, int32_t count) {
    const clash_test *test = context;
    msi_solver *solver = test->solver;
    msi_position *position = &solver->position;
    int error = msi_spend(solver, (int64_t)count * WORK_PER_NUMBER);
    if (error) return error;
    memcpy(position->clues, test->numbers, (size_t)count * sizeof *test->numbers);
    position->clue_count = 0;
    msi_add_clues(position, count);
    while (!error && msi_compare_clues(position)) error = msi_spend(solver, position->clue_count);
    if (!error && (test->sweeps || position->broken)) error = msi_sweep(solver);
    msi_take_back(position, 0);
    msi_forget_clues(position, test->numbers, count);
    return error == MS_ERROR_CONTRADICTION ? true : error;
}

/* Sweeping a part of a large view can be far harder than sweeping all of it. So a clash that was
 * plain without a sweep is first narrowed down without one. */
static int32_t find_clash(msi_solver *solver, int32_t *numbers, int32_t count, bool is_plain) {
    clash_test quick = {.solver = solver, .numbers = numbers, .sweeps = false};
    clash_test exact = {.solver = solver, .numbers = numbers, .sweeps = true};
    msi_allow_work(solver, WORK_PER_CLASH);
    int error = is_plain ? msi_shrink(numbers, &count, still_clash, &quick) : MS_OK;
    if (!error) error = msi_shrink(numbers, &count, still_clash, &exact);
    if (error == MS_ERROR_TOO_HARD) return 0;
    return error ? error : count;
}

/* The numbers that an open spot could show, given its neighbours. */
static msi_mine_range possible_numbers(const msi_position *position, int32_t spot) {
    int32_t mines = 0;
    MSI_EACH_DIRECTION (d, msi_directions(position, spot))
        mines += position->spots[msi_neighbor(position, spot, d)].knowledge == MSI_KNOWN_MINE;
    return (msi_mine_range){mines, mines + msi_direction_count(position->spots[spot].unknown)};
}

/* After a sweep that found a contradiction. */
static int blame_numbers(msi_solver *solver, const uint8_t *view, msi_diagnosis *found) {
    msi_position *position = &solver->position;
    bool is_plain = position->broken;
    int32_t count = msi_position_scan(position, view, 0);
    if (count <= 0) return MS_ERROR_VIEW; /* another thread has changed it */
    int32_t *numbers = malloc((size_t)count * sizeof *numbers);
    if (!numbers) return MS_ERROR_MEMORY;
    found->cells = numbers; /* spots for now, and turned into cells at the end */
    memcpy(numbers, position->clues, (size_t)count * sizeof *numbers);

    int32_t at_fault = find_impossible(position, numbers, count);
    if (!at_fault) at_fault = find_pair(solver, numbers, count);
    if (!at_fault) at_fault = find_clash(solver, numbers, count, is_plain);
    if (at_fault < 0) return at_fault;

    found->cause = at_fault == 1 ? MSI_CAUSE_NUMBER : MSI_CAUSE_CLASH;
    if (at_fault == 1) found->around = possible_numbers(position, numbers[0]);
    msi_sort_spots(numbers, at_fault);
    for (int32_t i = 0; i < at_fault; i++) found->cells[i] = msi_cell_of(position, numbers[i]);
    found->cell_count = at_fault;
    return MS_OK;
}

static int diagnose(msi_solver *solver, const uint8_t *view, int32_t mines, msi_diagnosis *found) {
    int error = msi_solver_read(solver, view, mines);
    if (!error) error = msi_sweep(solver);
    if (error == MS_ERROR_CONTRADICTION) return blame_numbers(solver, view, found);
    if (!error) error = msi_count_layouts(solver);
    if (error != MS_ERROR_CONTRADICTION) return error;
    int32_t known_mines = mines - solver->position.mines_left;
    return list_totals(solver, known_mines, found);
}

int msi_diagnose(ms_grid grid, const uint8_t *view, int32_t mines, msi_diagnosis *found,
                 const ms_host *host) {
    *found = (msi_diagnosis){.cause = MSI_CAUSE_NONE};
    msi_solver solver;
    int error = msi_solver_init(&solver, grid, host);
    if (!error) error = diagnose(&solver, view, mines, found);
    msi_solver_release(&solver);
    return error;
}

void msi_diagnosis_release(msi_diagnosis *found) {
    free(found->cells);
    free(found->totals);
}
