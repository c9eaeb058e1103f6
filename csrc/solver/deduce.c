#include "deduce.h"

#include "../base/codes.h"
#include "steps.h"
#include "views.h"

enum { WORK_PER_NUMBER = 8 };

int msi_deducer_init(msi_deducer *deducer, ms_grid grid, const ms_host *host) {
    msi_agendas *agendas = &deducer->agendas;
    *agendas = (msi_agendas){0};
    int error = msi_solver_init(&deducer->solver, grid, host);
    if (error) return error;

    /* One block holds both agendas, and then `listed`. */
    size_t cells = msi_area(grid);
    size_t spots = (size_t)deducer->solver.position.spot_count;
    int32_t *block = malloc(2 * cells * sizeof *block + spots);
    if (!block) return MS_ERROR_MEMORY;
    agendas->of[MS_MEDIUM].spots = block;
    agendas->of[MS_HARD].spots = block + cells;
    agendas->listed = (uint8_t *)(block + 2 * cells);
    return MS_OK;
}

void msi_deducer_release(msi_deducer *deducer) {
    msi_solver_release(&deducer->solver);
    free(deducer->agendas.of[MS_MEDIUM].spots);
}

/* ---- Small steps ---- */

/* Takes a step that uses the total, and returns whether there was one. */
static bool step_with_total(msi_solver *solver, int most_clues) {
    const msi_position *position = &solver->position;
    for (int clue_count = 1; clue_count <= most_clues; clue_count++) {
        msi_small_step step;
        if (msi_find_step_with_total(solver, position->clues, position->clue_count, clue_count,
                                     MSI_ANY_CELL, &step)) {
            msi_take_step(solver, &step);
            return true;
        }
    }
    return false;
}

/* Tries the next number on the agenda of pairs. */
static void try_pairs(msi_deducer *deducer, ms_difficulty level) {
    msi_position *position = &deducer->solver.position;
    int32_t number = msi_take_scheduled(&deducer->agendas, MS_MEDIUM);
    if (!position->spots[number].unknown) return;
    if (msi_compare_clue(position, number))
        msi_schedule(&deducer->agendas, MS_MEDIUM, number); /* it may have more to give */
    else if (level == MS_HARD)
        msi_schedule_triples(&deducer->agendas, position, number);
}

/* Tries the next number on the agenda of triples. */
static void try_triples(msi_deducer *deducer) {
    int32_t number = msi_take_scheduled(&deducer->agendas, MS_HARD);
    msi_small_step step;
    if (!msi_find_step_around(&deducer->solver, number, 3, MSI_ANY_CELL, &step)) return;
    msi_take_step(&deducer->solver, &step);
    msi_schedule(&deducer->agendas, MS_HARD, number); /* it may have more to give */
}

/* Takes the easy steps that follow from the newly decided spots, and schedules their numbers. */
static void follow_decisions(msi_deducer *deducer) {
    msi_position *position = &deducer->solver.position;
    if (deducer->seen == position->decided_count) return;
    msi_propagate(position);
    while (deducer->seen < position->decided_count) {
        int32_t spot = position->decided[deducer->seen++];
        msi_schedule_beside(&deducer->agendas, MS_MEDIUM, position, spot);
    }
}

/* Takes the steps of at most `level` clues, until none is left. */
static int take_small_steps(msi_deducer *deducer, ms_difficulty level) {
    msi_solver *solver = &deducer->solver;
    const msi_agenda *agendas = deducer->agendas.of;
    for (;;) {
        follow_decisions(deducer);
        if (solver->position.broken) return MS_ERROR_CONTRADICTION;
        int error = msi_spend(solver, WORK_PER_NUMBER);
        if (error) return error;

        if (level >= MS_MEDIUM && agendas[MS_MEDIUM].count > 0)
            try_pairs(deducer, level);
        else if (level >= MS_HARD && agendas[MS_HARD].count > 0)
            try_triples(deducer);
        else if (!step_with_total(solver, (int)level))
            break;
    }
    deducer->decided_by[level] = solver->position.decided_count;
    return MS_OK;
}

/* ---- The levels ---- */

static int start(msi_deducer *deducer, const uint8_t *view, int32_t mines) {
    msi_solver *solver = &deducer->solver;
    msi_position *position = &solver->position;
    if (!msi_is_total(msi_position_grid(position), mines)) return MS_ERROR_MINES;
    if (!msi_position_read(position, view, mines)) return MS_ERROR_VIEW;
    msi_allow_work(solver, MSI_WORK_PER_TASK);
    solver->may_reorder = true;
    deducer->decided_by[MS_UNGRADED] = 0;
    deducer->seen = position->decided_count;
    msi_clear_agendas(&deducer->agendas, position);
    for (int32_t i = 0; i < position->clue_count; i++)
        msi_schedule(&deducer->agendas, MS_MEDIUM, position->clues[i]);
    return MS_OK;
}

static int take_hard_steps(msi_deducer *deducer) {
    const msi_position *position = &deducer->solver.position;
    for (int32_t i = 0; i < position->clue_count; i++)
        msi_schedule(&deducer->agendas, MS_HARD, position->clues[i]);
    return take_small_steps(deducer, MS_HARD);
}

/* After a sweep: schedules the numbers beside the boxes that it found certain. */
static void schedule_certain_boxes(msi_deducer *deducer) {
    const msi_solver *solver = &deducer->solver;
    for (size_t b = 0; b < solver->boxes.count; b++) {
        const msi_box *box = &solver->boxes.at[b];
        if (!msi_box_is_certain(box)) continue;
        int32_t spot = solver->box_spots.at[box->first_spot];
        msi_schedule_beside(&deducer->agendas, MS_MEDIUM, &solver->position, spot);
    }
}

/* One sweep finds every cell that is left to prove, and costs less than trying all triples. So it
 * comes first, and triples are tried only around those cells, of which most views have none. */
static int take_hard_and_extreme_steps(msi_deducer *deducer) {
    msi_solver *solver = &deducer->solver;
    int error = msi_sweep(solver);
    if (error) return error;
    bool needs_weighing = msi_total_matters(solver);
    if (needs_weighing) {
        error = msi_count_layouts(solver);
        if (!error) error = msi_weigh(solver);
        if (error) return error;
    }

    schedule_certain_boxes(deducer);
    bool has_certain_boxes = deducer->agendas.of[MS_MEDIUM].count > 0;
    bool has_certain_free_cells = needs_weighing && msi_free_cells_are_certain(solver);
    deducer->decided_by[MS_HARD] = solver->position.decided_count;
    if (has_certain_boxes || has_certain_free_cells) {
        error = take_small_steps(deducer, MS_HARD);
        if (error) return error;
        msi_decide_swept(solver, needs_weighing);
    }
    deducer->decided_by[MS_EXTREME] = solver->position.decided_count;
    return MS_OK;
}

int msi_deduce(msi_deducer *deducer, const uint8_t *view, int32_t mines, ms_difficulty allowed) {
    int error = start(deducer, view, mines);
    if (!error) error = take_small_steps(deducer, MS_EASY);
    if (error || allowed == MS_EASY) return error;
    error = take_small_steps(deducer, MS_MEDIUM);
    if (error || allowed == MS_MEDIUM) return error;
    return allowed == MS_HARD ? take_hard_steps(deducer) : take_hard_and_extreme_steps(deducer);
}

/* ---- Stacks ---- */

typedef struct {
    msi_views views;
    uint8_t *cells, *difficulties;
} deduce_job;

static void write_deduction(const msi_deducer *deducer, const uint8_t *view, uint8_t *cells,
                            uint8_t *difficulties) {
    const msi_position *position = &deducer->solver.position;
    size_t area = msi_area(msi_position_grid(position));
    memmove(cells, view, area);
    for (size_t i = 0; i < area; i++)
        difficulties[i] = msi_is_closed(cells[i]) ? MS_GUESS : MS_UNGRADED;

    for (int level = MS_EASY; level <= MS_EXTREME; level++) {
        for (int32_t i = deducer->decided_by[level - 1]; i < deducer->decided_by[level]; i++) {
            int32_t spot = position->decided[i];
            int32_t cell = msi_cell_of(position, spot);
            cells[cell] = position->spots[spot].knowledge == MSI_KNOWN_MINE ? MS_MINE : MS_SAFE;
            difficulties[cell] = (uint8_t)level;
        }
    }
}

static void deduce_each(const void *opaque, msi_walk *walk) {
    const deduce_job *job = opaque;
    const msi_stack *stack = &job->views.stack;
    msi_deducer deducer;
    walk->error = msi_deducer_init(&deducer, stack->grid, stack->host);
    while (msi_next_grid(walk)) {
        const uint8_t *view = msi_view_at(&job->views, walk->at);
        walk->error = msi_deduce(&deducer, view, msi_total_at(&job->views, walk->at), MS_EXTREME);
        if (walk->error) break;
        size_t first = walk->at * msi_area(stack->grid);
        write_deduction(&deducer, view, job->cells + first, job->difficulties + first);
    }
    msi_deducer_release(&deducer);
}

int ms_stack_deduce(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                    size_t total_count, uint8_t *cells, uint8_t *difficulties, size_t *fault,
                    const ms_host *host) {
    deduce_job job = {
        .views = {{grid, count, host}, views, totals, total_count},
        .cells = cells,
        .difficulties = difficulties,
    };
    return msi_run_views(&job.views, deduce_each, MSI_WEIGHING_CELL_NANOSECONDS, fault);
}
