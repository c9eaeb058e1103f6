/* Counts the paths through the sweep's graphs, and ties them together by the total of mines. */
#include "solver.h"

#include <float.h>

/* A product is paid for twice, since weighing does as much again. */
enum { STEPS_PER_TERM = 16, STEPS_PER_EDGE = 4, STEPS_PER_PRODUCT = 2 };

static const ms_big ZERO = {0, 0}, ONE = {1, 0};

static int32_t length(ms_series series) {
    return series.high - series.low + 1;
}

static int64_t place_series(ms_series *series, int64_t first) {
    series->first = (int32_t)MS_MIN(first, INT32_MAX); /* past that, the work limit is hit first */
    return first + length(*series);
}

/* Gives every series its place among the terms, all zero. */
static int lay_out_terms(ms_solver *solver) {
    int64_t count = 0;
    for (size_t i = 0; i < solver->nodes.count; i++)
        if (solver->nodes.at[i].first != MS_DEAD_END)
            count = place_series(&solver->nodes.at[i], count);
    ms_series together = {0, 0, 0};
    for (size_t i = 0; i < solver->components.count; i++) {
        ms_component *component = &solver->components.at[i];
        count = place_series(&together, count);
        component->before = together;
        together.low += solver->nodes.at[component->last_node].low;
        together.high += solver->nodes.at[component->last_node].high;
    }
    count = place_series(&together, count);
    solver->frontier = together;
    int error = ms_spend_on_sweep(solver, count * STEPS_PER_TERM);
    if (error) return error;
    if (!MS_RESERVE(solver->terms, 2 * count)) return MS_ERROR_MEMORY;
    solver->terms.count = (size_t)count;
    memset(solver->terms.at, 0, 2 * (size_t)count * sizeof(ms_big));
    return MS_OK;
}

MS_INLINE void add_multiple(ms_big *sums, const ms_big *terms, int32_t count, ms_big factor) {
    for (int32_t i = 0; i < count; i++) ms_big_add(&sums[i], ms_big_times(terms[i], factor));
}

MS_INLINE ms_big dot(const ms_big *a, const ms_big *b, int32_t count) {
    ms_big sum = ZERO;
    for (int32_t i = 0; i < count; i++) ms_big_add(&sum, ms_big_times(a[i], b[i]));
    return sum;
}

static ms_series after(const ms_solver *solver, size_t component) {
    bool is_last = component + 1 == solver->components.count;
    return is_last ? solver->frontier : solver->components.at[component + 1].before;
}

static int count_component(ms_solver *solver, size_t number) {
    const ms_component *component = &solver->components.at[number];
    const ms_series *nodes = solver->nodes.at;
    *ms_term(solver, nodes[component->first_node], 0) = ONE;
    int error = MS_OK;
    for (int32_t b = component->first_box; b < component->end_box && !error; b++) {
        const ms_box *box = &solver->boxes.at[b];
        for (int32_t e = box->first_edge; e < box->end_edge; e++) {
            const ms_edge *edge = &solver->edges.at[e];
            ms_series from = nodes[edge->from];
            add_multiple(ms_term(solver, nodes[edge->to], from.low + edge->mines),
                         ms_term(solver, from, from.low), length(from),
                         (ms_big){ms_ways(box, edge), 0});
        }
        error = ms_spend(solver, STEPS_PER_EDGE * (box->end_edge - box->first_edge));
    }
    ms_series own = nodes[component->last_node], before = component->before;
    for (int32_t mines = own.low; mines <= own.high && !error; mines++) {
        add_multiple(ms_term(solver, after(solver, number), before.low + mines),
                     ms_term(solver, before, before.low), length(before),
                     *ms_term(solver, own, mines));
        error = ms_spend(solver, STEPS_PER_PRODUCT * length(before));
    }
    return error;
}

static ms_big binomial(int32_t n, int32_t k) {
    ms_big above = ONE, below = ONE;
    for (int32_t i = MS_MIN(k, n - k); i > 0; i--) {
        above = ms_big_scaled(above, n + 1 - i);
        below = ms_big_scaled(below, i);
    }
    return ms_big_over(above, below);
}

int ms_count_layouts(ms_solver *solver) {
    int error = lay_out_terms(solver);
    if (error) return error;
    ms_series frontier = solver->frontier;
    *ms_term(solver, solver->components.count ? solver->components.at[0].before : frontier, 0) =
        ONE;
    for (size_t i = 0; i < solver->components.count && !error; i++)
        error = count_component(solver, i);
    if (error) return error;

    /* The mines that the frontier leaves go on the free cells. */
    int32_t left = solver->position.mines_left, cells = solver->free_count;
    int32_t low = MS_MAX(frontier.low, left - cells), high = MS_MIN(frontier.high, left);
    if (low > high) return MS_ERROR_CONTRADICTION;
    ms_big ways = binomial(cells, left - low);
    for (int32_t used = low;; used++) {
        *ms_completions(solver, frontier, used) = ways;
        if (used == high) break;
        ways =
            ms_big_over(ms_big_scaled(ways, left - used), (ms_big){cells - (left - used) + 1, 0});
    }
    solver->layouts =
        dot(ms_term(solver, frontier, low), ms_completions(solver, frontier, low), high - low + 1);
    return solver->layouts.digits > 0 ? ms_spend(solver, left) : MS_ERROR_CONTRADICTION;
}

/* Given the layouts with a mine on a cell and those without, in any one unit. */
static double risk_of(ms_big mined, ms_big safe) {
    if (mined.digits == 0 || safe.digits == 0) return mined.digits > 0;
    ms_big_add(&safe, mined);
    double risk = ms_big_share(mined, safe);
    return MS_MAX(DBL_MIN, MS_MIN(risk, 1 - DBL_EPSILON / 2));
}

static void weigh_box(ms_solver *solver, ms_box *box) {
    ms_big mined = ZERO, safe = ZERO;
    for (int32_t e = box->first_edge; e < box->end_edge; e++) {
        const ms_edge *edge = &solver->edges.at[e];
        ms_series from = solver->nodes.at[edge->from];
        const ms_big *onward =
            ms_completions(solver, solver->nodes.at[edge->to], from.low + edge->mines);
        double ways = ms_ways(box, edge);
        add_multiple(ms_completions(solver, from, from.low), onward, length(from),
                     (ms_big){ways, 0});
        ms_big through = dot(ms_term(solver, from, from.low), onward, length(from));
        ms_big_add(&mined, ms_big_scaled(through, ways * edge->mines));
        ms_big_add(&safe, ms_big_scaled(through, ways * (box->size - edge->mines)));
    }
    box->risk = risk_of(mined, safe);
    box->can_be_mine = box->risk > 0;
    box->can_be_safe = box->risk < 1;
}

static void weigh_free_cells(ms_solver *solver) {
    ms_series frontier = solver->frontier;
    ms_big mined = ZERO, safe = ZERO;
    for (int32_t used = frontier.low; used <= frontier.high; used++) {
        ms_big layouts =
            ms_big_times(*ms_term(solver, frontier, used), *ms_completions(solver, frontier, used));
        if (layouts.digits == 0) continue;
        int32_t mines = solver->position.mines_left - used;
        ms_big_add(&mined, ms_big_scaled(layouts, mines));
        ms_big_add(&safe, ms_big_scaled(layouts, solver->free_count - mines));
    }
    solver->free_risk = risk_of(mined, safe);
}

int ms_weigh(ms_solver *solver) {
    weigh_free_cells(solver);
    for (size_t number = solver->components.count; number-- > 0;) {
        const ms_component *component = &solver->components.at[number];
        ms_series own = solver->nodes.at[component->last_node], before = component->before;
        for (int32_t mines = own.low; mines <= own.high; mines++) {
            const ms_big *onward =
                ms_completions(solver, after(solver, number), before.low + mines);
            *ms_completions(solver, own, mines) =
                dot(ms_term(solver, before, before.low), onward, length(before));
            add_multiple(ms_completions(solver, before, before.low), onward, length(before),
                         *ms_term(solver, own, mines));
        }
        for (int32_t b = component->end_box; b-- > component->first_box;) {
            ms_box *box = &solver->boxes.at[b];
            weigh_box(solver, box);
            int error = ms_spend(solver, STEPS_PER_EDGE * (box->end_edge - box->first_edge));
            if (error) return error;
        }
    }
    return MS_OK;
}
