/* Counts the paths through the sweep's graphs, and ties them together by the total of mines. */
#include "solver.h"

#include <float.h>

/* A product is paid for twice, since weighing does as much again. */
enum { WORK_PER_TERM = 16, WORK_PER_EDGE = 4, WORK_PER_PRODUCT = 2 };

static const msi_big ZERO = {0, 0}, ONE = {1, 0};

static int32_t length(msi_series series) {
    return series.high - series.low + 1;
}

static int64_t place_series(msi_series *series, int64_t first) {
    series->first = (int32_t)MSI_MIN(first, INT32_MAX); /* past that, the work limit is hit first */
    return first + length(*series);
}

/* Gives every series its place among the terms, all zero. */
static int lay_out_terms(msi_solver *solver) {
    int64_t count = 0;
    for (size_t i = 0; i < solver->nodes.count; i++)
        if (solver->nodes.at[i].first != MSI_DEAD_END)
            count = place_series(&solver->nodes.at[i], count);
    msi_series together = {0, 0, 0};
    for (size_t i = 0; i < solver->components.count; i++) {
        msi_component *component = &solver->components.at[i];
        count = place_series(&together, count);
        component->before = together;
        together.low += solver->nodes.at[component->last_node].low;
        together.high += solver->nodes.at[component->last_node].high;
    }
    count = place_series(&together, count);
    solver->frontier = together;
    int error = msi_spend_on_sweep(solver, count * WORK_PER_TERM);
    if (error) return error;
    if (!MSI_RESERVE(solver->terms, 2 * count)) return MS_ERROR_MEMORY;
    solver->terms.count = (size_t)count;
    memset(solver->terms.at, 0, 2 * (size_t)count * sizeof(msi_big));
    return MS_OK;
}

MSI_INLINE void add_multiple(msi_big *sums, const msi_big *terms, int32_t count, msi_big factor) {
    for (int32_t i = 0; i < count; i++) msi_big_add(&sums[i], msi_big_times(terms[i], factor));
}

MSI_INLINE msi_big dot(const msi_big *a, const msi_big *b, int32_t count) {
    msi_big sum = ZERO;
    for (int32_t i = 0; i < count; i++) msi_big_add(&sum, msi_big_times(a[i], b[i]));
    return sum;
}

static msi_series after(const msi_solver *solver, size_t component) {
    bool is_last = component + 1 == solver->components.count;
    return is_last ? solver->frontier : solver->components.at[component + 1].before;
}

static int count_component(msi_solver *solver, size_t number) {
    const msi_component *component = &solver->components.at[number];
    const msi_series *nodes = solver->nodes.at;
    *msi_term(solver, nodes[component->first_node], 0) = ONE;
    int error = MS_OK;
    for (int32_t b = component->first_box; b < component->end_box && !error; b++) {
        const msi_box *box = &solver->boxes.at[b];
        for (int32_t e = box->first_edge; e < box->end_edge; e++) {
            const msi_edge *edge = &solver->edges.at[e];
            msi_series from = nodes[edge->from];
            add_multiple(msi_term(solver, nodes[edge->to], from.low + edge->mines),
                         msi_term(solver, from, from.low), length(from),
                         (msi_big){msi_ways(box, edge), 0});
        }
        error = msi_spend(solver, WORK_PER_EDGE * (box->end_edge - box->first_edge));
    }
    msi_series own = nodes[component->last_node], before = component->before;
    for (int32_t mines = own.low; mines <= own.high && !error; mines++) {
        add_multiple(msi_term(solver, after(solver, number), before.low + mines),
                     msi_term(solver, before, before.low), length(before),
                     *msi_term(solver, own, mines));
        error = msi_spend(solver, WORK_PER_PRODUCT * length(before));
    }
    return error;
}

static msi_big binomial(int32_t n, int32_t k) {
    msi_big above = ONE, below = ONE;
    for (int32_t i = MSI_MIN(k, n - k); i > 0; i--) {
        above = msi_big_scaled(above, n + 1 - i);
        below = msi_big_scaled(below, i);
    }
    return msi_big_over(above, below);
}

int msi_count_layouts(msi_solver *solver) {
    int error = lay_out_terms(solver);
    if (error) return error;
    msi_series frontier = solver->frontier;
    *msi_term(solver, solver->components.count ? solver->components.at[0].before : frontier, 0) =
        ONE;
    for (size_t i = 0; i < solver->components.count && !error; i++)
        error = count_component(solver, i);
    if (error) return error;

    /* The mines that the frontier leaves go on the free cells. */
    int32_t left = solver->position.mines_left, cells = solver->free_count;
    int32_t low = MSI_MAX(frontier.low, left - cells), high = MSI_MIN(frontier.high, left);
    if (low > high) return MS_ERROR_CONTRADICTION;
    msi_big ways = binomial(cells, left - low);
    for (int32_t used = low;; used++) {
        *msi_completions(solver, frontier, used) = ways;
        if (used == high) break;
        ways = msi_big_over(msi_big_scaled(ways, left - used),
                            (msi_big){cells - (left - used) + 1, 0});
    }
    solver->layouts = dot(msi_term(solver, frontier, low), msi_completions(solver, frontier, low),
                          high - low + 1);
    return solver->layouts.digits > 0 ? msi_spend(solver, left) : MS_ERROR_CONTRADICTION;
}

/* Given the layouts with a mine on a cell and those without, in any one unit. */
static double risk_of(msi_big mined, msi_big safe) {
    if (mined.digits == 0 || safe.digits == 0) return mined.digits > 0;
    msi_big_add(&safe, mined);
    double risk = msi_big_share(mined, safe);
    return MSI_MAX(DBL_MIN, MSI_MIN(risk, 1 - DBL_EPSILON / 2));
}

static void weigh_box(msi_solver *solver, msi_box *box) {
    msi_big mined = ZERO, safe = ZERO;
    for (int32_t e = box->first_edge; e < box->end_edge; e++) {
        const msi_edge *edge = &solver->edges.at[e];
        msi_series from = solver->nodes.at[edge->from];
        const msi_big *onward =
            msi_completions(solver, solver->nodes.at[edge->to], from.low + edge->mines);
        double ways = msi_ways(box, edge);
        add_multiple(msi_completions(solver, from, from.low), onward, length(from),
                     (msi_big){ways, 0});
        msi_big through = dot(msi_term(solver, from, from.low), onward, length(from));
        msi_big_add(&mined, msi_big_scaled(through, ways * edge->mines));
        msi_big_add(&safe, msi_big_scaled(through, ways * (box->size - edge->mines)));
    }
    box->risk = risk_of(mined, safe);
    box->can_be_mine = box->risk > 0;
    box->can_be_safe = box->risk < 1;
}

static void weigh_free_cells(msi_solver *solver) {
    msi_series frontier = solver->frontier;
    msi_big mined = ZERO, safe = ZERO;
    for (int32_t used = frontier.low; used <= frontier.high; used++) {
        msi_big layouts = msi_big_times(*msi_term(solver, frontier, used),
                                        *msi_completions(solver, frontier, used));
        if (layouts.digits == 0) continue;
        int32_t mines = solver->position.mines_left - used;
        msi_big_add(&mined, msi_big_scaled(layouts, mines));
        msi_big_add(&safe, msi_big_scaled(layouts, solver->free_count - mines));
    }
    solver->free_risk = risk_of(mined, safe);
}

int msi_weigh(msi_solver *solver) {
    weigh_free_cells(solver);
    for (size_t number = solver->components.count; number-- > 0;) {
        const msi_component *component = &solver->components.at[number];
        msi_series own = solver->nodes.at[component->last_node], before = component->before;
        for (int32_t mines = own.low; mines <= own.high; mines++) {
            const msi_big *onward =
                msi_completions(solver, after(solver, number), before.low + mines);
            *msi_completions(solver, own, mines) =
                dot(msi_term(solver, before, before.low), onward, length(before));
            add_multiple(msi_completions(solver, before, before.low), onward, length(before),
                         *msi_term(solver, own, mines));
        }
        for (int32_t b = component->end_box; b-- > component->first_box;) {
            msi_box *box = &solver->boxes.at[b];
            weigh_box(solver, box);
            int error = msi_spend(solver, WORK_PER_EDGE * (box->end_edge - box->first_edge));
            if (error) return error;
        }
    }
    return MS_OK;
}
