#include "judge.h"

#include "../solver/views.h"

/* The level of the steps that made entry `index` of the position's decided spots. */
static ms_difficulty level_of_decision(const msi_deducer *deducer, int32_t index) {
    int level = MS_EASY;
    while (index >= deducer->decided_by[level]) level++;
    return (ms_difficulty)level;
}

/* The spot must have been decided. */
static ms_difficulty difficulty_of(const msi_deducer *deducer, int32_t spot) {
    int32_t index = 0;
    while (deducer->solver.position.decided[index] != spot) index++;
    return level_of_decision(deducer, index);
}

static ms_difficulty easiest_safe(const msi_deducer *deducer) {
    const msi_position *position = &deducer->solver.position;
    for (int32_t i = 0; i < position->decided_count; i++) {
        bool is_safe = position->spots[position->decided[i]].knowledge == MSI_KNOWN_SAFE;
        if (is_safe) return level_of_decision(deducer, i);
    }
    return MS_GUESS;
}

static int weigh_once(msi_judge *judge) {
    if (judge->is_weighed) return MS_OK;
    int error = msi_analyse(&judge->deducer.solver);
    judge->is_weighed = !error;
    return error;
}

static double least_unknown_risk(const msi_solver *solver) {
    double least = solver->free_count > 0 ? solver->free_risk : 1;
    for (size_t b = 0; b < solver->boxes.count; b++)
        least = MSI_MIN(least, solver->boxes.at[b].risk);
    return least;
}

int msi_judge_read(msi_judge *judge, const uint8_t *view, int32_t mines) {
    const msi_solver *solver = &judge->deducer.solver;
    int error = msi_deduce(&judge->deducer, view, mines, MS_EXTREME);
    if (error) return error;
    judge->view = view;
    judge->is_weighed = false;
    judge->easiest_safe = easiest_safe(&judge->deducer);

    if (judge->easiest_safe != MS_GUESS) {
        judge->least_risk = 0;
    } else if (solver->position.unknown_count == 0) {
        judge->least_risk = 1;
    } else {
        error = weigh_once(judge);
        if (error) return error;
        judge->least_risk = least_unknown_risk(solver);
    }
    return MS_OK;
}

int msi_judge_cell(msi_judge *judge, int32_t cell, ms_judgement *judgement) {
    const msi_solver *solver = &judge->deducer.solver;
    int32_t spot = msi_spot_of(&solver->position, cell);
    uint8_t knowledge = solver->position.spots[spot].knowledge;
    *judgement = (ms_judgement){MS_WASTED, MS_GUESS, .risk = 0, .least_risk = judge->least_risk};
    if (judge->view[cell] != MS_HIDDEN) return MS_OK;

    if (knowledge == MSI_UNKNOWN) {
        int error = weigh_once(judge);
        if (error) return error;
        judgement->verdict = judge->easiest_safe == MS_GUESS ? MS_FORCED_GUESS : MS_NEEDLESS_GUESS;
        judgement->difficulty = judge->easiest_safe;
    } else {
        judgement->verdict = knowledge == MSI_KNOWN_MINE ? MS_BLUNDER : MS_PROVEN;
        judgement->difficulty = difficulty_of(&judge->deducer, spot);
    }
    judgement->risk = msi_risk_at(solver, spot);
    return MS_OK;
}

/* ---- Stacks ---- */

typedef struct {
    msi_views views;
    const ms_cell *cells;
    size_t cell_count;
    ms_judgement *judgements;
} judge_job;

static int judge_one(const judge_job *job, size_t index, msi_judge *judge) {
    ms_grid grid = job->views.stack.grid;
    ms_cell cell = job->cells[msi_one_or_each(job->cell_count, index)];
    if (!msi_is_on_board(grid.rows, grid.cols, cell.row, cell.col)) return MS_ERROR_CELL;
    const uint8_t *view = msi_view_at(&job->views, index);
    int error = msi_judge_read(judge, view, msi_total_at(&job->views, index));
    if (error) return error;
    return msi_judge_cell(judge, cell.row * grid.cols + cell.col, job->judgements + index);
}

static void judge_each(const void *opaque, msi_walk *walk) {
    const judge_job *job = opaque;
    msi_judge judge;
    walk->error = msi_deducer_init(&judge.deducer, walk->stack->grid, walk->stack->host);
    while (msi_next_grid(walk)) walk->error = judge_one(job, walk->at, &judge);
    msi_deducer_release(&judge.deducer);
}

int ms_stack_judge(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                   size_t total_count, const ms_cell *cells, size_t cell_count,
                   ms_judgement *judgements, size_t *fault, const ms_host *host) {
    if (!msi_is_one_or_each(cell_count, count)) return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    judge_job job = {
        .views = {{grid, count, host}, views, totals, total_count},
        .cells = cells,
        .cell_count = cell_count,
        .judgements = judgements,
    };
    return msi_run_views(&job.views, judge_each, MSI_WEIGHING_CELL_NANOSECONDS, fault);
}
