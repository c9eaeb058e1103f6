/* Counts the paths through the sweep's graphs by the forward-backward algorithm.
 *
 * The components depend on each other only through the total of mines, so every count is kept apart
 * by the mines that it uses. A series is then a polynomial: 2x + x^2 stands for two layouts of one
 * mine and one layout of two. An edge with m mines multiplies it by ways * x^m, and the series of
 * several components together is the product of theirs.
 *
 * The layouts that pass along an edge are the forward count before it, times its ways, times the
 * backward count after it. */
#include "weights.h"

#include <float.h>

/* Counting pays for each product twice, because weighing repeats it without paying. */
enum { WORK_PER_TERM = 16, WORK_PER_EDGE = 4, WORK_PER_PRODUCT = 2 };

static const msi_big ZERO = {0, 0}, ONE = {1, 0};

static int32_t length(msi_series series) {
    return series.high - series.low + 1;
}

/* Puts a series at index `first` of the terms, and returns the index after it. */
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
    msi_series together = {0}; /* the components so far */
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

/* sums += terms * factor, term by term. */
MSI_INLINE void add_multiple(msi_big *sums, const msi_big *terms, int32_t count, msi_big factor) {
    for (int32_t i = 0; i < count; i++) msi_big_add(&sums[i], msi_big_times(terms[i], factor));
}

MSI_INLINE msi_big dot_product(const msi_big *a, const msi_big *b, int32_t count) {
    msi_big sum = ZERO;
    for (int32_t i = 0; i < count; i++) msi_big_add(&sum, msi_big_times(a[i], b[i]));
    return sum;
}

/* The layouts of the first `count` components together. */
static msi_series first_components(const msi_solver *solver, size_t count) {
    if (count == solver->components.count) return solver->frontier;
    return solver->components.at[count].before;
}

/* Carries the forward counts along a box's edges, into the next layer. */
static void count_box(msi_solver *solver, const msi_box *box) {
    for (int32_t e = box->first_edge; e < box->end_edge; e++) {
        const msi_edge *edge = &solver->edges.at[e];
        msi_series from = solver->nodes.at[edge->from];
        msi_series to = solver->nodes.at[edge->to];
        const msi_big *paths = msi_term(solver, from, from.low);
        msi_big *longer_paths = msi_term(solver, to, from.low + edge->mines);
        msi_big ways = {msi_ways(box, edge), 0};
        add_multiple(longer_paths, paths, length(from), ways);
    }
}

static int count_component(msi_solver *solver, size_t index) {
    const msi_component *component = &solver->components.at[index];
    *msi_term(solver, solver->nodes.at[component->first_node], 0) = ONE;
    for (int32_t b = component->first_box; b < component->end_box; b++) {
        const msi_box *box = &solver->boxes.at[b];
        count_box(solver, box);
        int error = msi_spend(solver, WORK_PER_EDGE * (box->end_edge - box->first_edge));
        if (error) return error;
    }

    /* Multiply the polynomials: together = before * own. */
    msi_series own = solver->nodes.at[component->last_node];
    msi_series before = component->before;
    msi_series together = first_components(solver, index + 1);
    const msi_big *earlier = msi_term(solver, before, before.low);
    for (int32_t mines = own.low; mines <= own.high; mines++) {
        msi_big *sums = msi_term(solver, together, before.low + mines);
        add_multiple(sums, earlier, length(before), *msi_term(solver, own, mines));
        int error = msi_spend(solver, WORK_PER_PRODUCT * length(before));
        if (error) return error;
    }
    return MS_OK;
}

/* The ways to choose k things out of n. */
static msi_big binomial(int32_t n, int32_t k) {
    msi_big numerator = ONE, denominator = ONE;
    for (int32_t i = MSI_MIN(k, n - k); i > 0; i--) {
        numerator = msi_big_scaled(numerator, n + 1 - i);
        denominator = msi_big_scaled(denominator, i);
    }
    return msi_big_over(numerator, denominator);
}

/* Sets the frontier's backward counts, where it uses `low` to `high` mines. They are the ways to
 * put the other mines on the free cells. */
static void count_free_cells(msi_solver *solver, int32_t low, int32_t high) {
    int32_t cells = solver->free_count;
    int32_t mines = solver->position.mines_left - low;
    msi_big ways = binomial(cells, mines);
    *msi_completions(solver, solver->frontier, low) = ways;
    for (int32_t used = low + 1; used <= high; used++) {
        /* binomial(n, k - 1) = binomial(n, k) * k / (n - k + 1) */
        msi_big divisor = {cells - mines + 1, 0};
        ways = msi_big_over(msi_big_scaled(ways, mines), divisor);
        mines--;
        *msi_completions(solver, solver->frontier, used) = ways;
    }
}

int msi_count_layouts(msi_solver *solver) {
    int error = lay_out_terms(solver);
    if (error) return error;
    *msi_term(solver, first_components(solver, 0), 0) = ONE; /* the empty layout */
    for (size_t i = 0; i < solver->components.count; i++) {
        error = count_component(solver, i);
        if (error) return error;
    }

    /* The frontier takes at least the mines that the free cells cannot hold, and at most all. */
    msi_series frontier = solver->frontier;
    int32_t mines_left = solver->position.mines_left;
    int32_t low = MSI_MAX(frontier.low, mines_left - solver->free_count);
    int32_t high = MSI_MIN(frontier.high, mines_left);
    if (low > high) return MS_ERROR_CONTRADICTION;
    count_free_cells(solver, low, high);

    const msi_big *on_frontier = msi_term(solver, frontier, low);
    const msi_big *on_free_cells = msi_completions(solver, frontier, low);
    solver->layouts = dot_product(on_frontier, on_free_cells, high - low + 1);
    if (solver->layouts.digits > 0) return msi_spend(solver, mines_left);
    return MS_ERROR_CONTRADICTION;
}

/* A cell's risk, from the layouts that have a mine on it and those that do not. Both counts may be
 * scaled by the same factor. Rounding never makes an uncertain cell look certain. */
static double risk_of(msi_big mined, msi_big safe) {
    if (mined.digits == 0) return 0;
    if (safe.digits == 0) return 1;
    msi_big all = safe;
    msi_big_add(&all, mined);
    double risk = msi_big_share(mined, all);
    const double just_below_one = 1 - DBL_EPSILON / 2;
    return MSI_MAX(DBL_MIN, MSI_MIN(risk, just_below_one));
}

/* Carries the backward counts along a box's edges, into the layer before, and sets its risk. */
static void weigh_box(msi_solver *solver, msi_box *box) {
    msi_big mined = ZERO, safe = ZERO; /* the box's cells of each kind, summed over all layouts */
    for (int32_t e = box->first_edge; e < box->end_edge; e++) {
        const msi_edge *edge = &solver->edges.at[e];
        msi_series from = solver->nodes.at[edge->from];
        msi_series to = solver->nodes.at[edge->to];
        const msi_big *onward = msi_completions(solver, to, from.low + edge->mines);
        double ways = msi_ways(box, edge);
        add_multiple(msi_completions(solver, from, from.low), onward, length(from),
                     (msi_big){ways, 0});

        msi_big through = dot_product(msi_term(solver, from, from.low), onward, length(from));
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

/* The reverse of count_component's product. It turns the backward counts after a component into
 * those of its last node, and those of the components before it. */
static void split_completions(msi_solver *solver, size_t index) {
    const msi_component *component = &solver->components.at[index];
    msi_series own = solver->nodes.at[component->last_node];
    msi_series before = component->before;
    msi_series together = first_components(solver, index + 1);
    const msi_big *earlier = msi_term(solver, before, before.low);
    msi_big *earlier_completions = msi_completions(solver, before, before.low);
    for (int32_t mines = own.low; mines <= own.high; mines++) {
        const msi_big *onward = msi_completions(solver, together, before.low + mines);
        *msi_completions(solver, own, mines) = dot_product(earlier, onward, length(before));
        add_multiple(earlier_completions, onward, length(before), *msi_term(solver, own, mines));
    }
}

int msi_weigh(msi_solver *solver) {
    weigh_free_cells(solver);
    for (size_t index = solver->components.count; index-- > 0;) {
        const msi_component *component = &solver->components.at[index];
        split_completions(solver, index);
        for (int32_t b = component->end_box; b-- > component->first_box;) {
            msi_box *box = &solver->boxes.at[b];
            weigh_box(solver, box);
            int error = msi_spend(solver, WORK_PER_EDGE * (box->end_edge - box->first_edge));
            if (error) return error;
        }
    }
    return MS_OK;
}
