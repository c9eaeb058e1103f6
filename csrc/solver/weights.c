/* Counts the paths through the sweep's graphs by the forward-backward algorithm.
 *
 * The components depend on each other only through the total of mines, so every count is kept apart
 * by the mines that it uses. A series is then a polynomial: 2x + x^2 stands for two layouts of one
 * mine and one layout of two. An edge with m mines multiplies it by ways * x^m, and the series of
 * several components together is the product of theirs.
 *
 * Without a total they do not depend on each other at all, so that product is left out.
 *
 * The layouts that pass along an edge are the forward count before it, times its ways, times the
 * backward count after it.
 *
 * On most boards no count can overflow a double. The functions that take `plain` are compiled once
 * for that case, where they leave every exponent at 0, and once for the other. Carrying into the
 * exponent is exact, so both give the same results. */
#include "weights.h"

#include <float.h>

/* Counting pays for each product twice, because weighing repeats it without paying. */
enum { WORK_PER_TERM = 16, WORK_PER_EDGE = 4, WORK_PER_PRODUCT = 2 };

/* A frontier of n cells has at most 2^n layouts, so up to here its counts are below MSI_BIG_BASE.
 */
enum { MOST_PLAIN_CELLS = 480 };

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
        if (!solver->position.has_total) continue;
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

bool msi_can_afford_counting(const msi_solver *solver) {
    int64_t count = 1; /* the empty layout's term */
    for (size_t i = 0; i < solver->nodes.count; i++)
        if (solver->nodes.at[i].first != MSI_DEAD_END) count += length(solver->nodes.at[i]);
    int64_t together = 1; /* the length of the series of the components so far */
    for (size_t i = 0; i < solver->components.count; i++) {
        msi_series own = solver->nodes.at[solver->components.at[i].last_node];
        if (solver->position.has_total) together += length(own) - 1;
        count += together;
    }
    return solver->work + count * WORK_PER_TERM <= solver->sweep_limit;
}

/* sum += a * b */
MSI_INLINE void add_product(msi_big *sum, msi_big a, msi_big b, bool plain) {
    if (plain)
        sum->digits += a.digits * b.digits;
    else
        msi_big_add(sum, msi_big_times(a, b));
}

/* sums += terms * factor, term by term. */
MSI_INLINE void add_multiple(msi_big *sums, const msi_big *terms, int32_t count, msi_big factor,
                             bool plain) {
    for (int32_t i = 0; i < count; i++) add_product(&sums[i], terms[i], factor, plain);
}

/* Multiplying by `factor` took each of the `forward` counts to a later series. This carries the
 * `onward` counts of that series back, by the same factor, into `backward`. Returns the dot product
 * of `forward` and `onward`. */
MSI_INLINE msi_big carry_back(const msi_big *forward, msi_big *backward, const msi_big *onward,
                              int32_t count, msi_big factor, bool plain) {
    msi_big through = ZERO;
    for (int32_t i = 0; i < count; i++) {
        msi_big completions = onward[i];
        add_product(&through, forward[i], completions, plain);
        add_product(&backward[i], completions, factor, plain);
    }
    return through;
}

static bool counting_is_plain(const msi_solver *solver) {
    return solver->box_spots.count <= MOST_PLAIN_CELLS;
}

/* A backward count is at most the frontier's layouts times one count of the free cells. If both are
 * below MSI_BIG_BASE, it fits a double. */
static bool weighing_is_plain(const msi_solver *solver) {
    msi_series frontier = solver->frontier;
    for (int32_t used = frontier.low; used <= frontier.high; used++)
        if (msi_completions(solver, frontier, used)->exponent != 0) return false;
    return counting_is_plain(solver);
}

/* The layouts of the first `count` components together. */
static msi_series first_components(const msi_solver *solver, size_t count) {
    if (count == solver->components.count) return solver->frontier;
    return solver->components.at[count].before;
}

/* Carries the forward counts along a box's edges, into the next layer. */
MSI_INLINE void count_box(msi_solver *solver, const msi_box *box, bool plain) {
    for (int32_t e = box->first_edge; e < box->end_edge; e++) {
        const msi_edge *edge = &solver->edges.at[e];
        msi_series from = solver->nodes.at[edge->from];
        msi_series to = solver->nodes.at[edge->to];
        const msi_big *paths = msi_term(solver, from, from.low);
        msi_big *longer_paths = msi_term(solver, to, from.low + edge->mines);
        msi_big ways = {msi_ways(box, edge), 0};
        add_multiple(longer_paths, paths, length(from), ways, plain);
    }
}

MSI_INLINE int count_component(msi_solver *solver, size_t index, bool plain) {
    const msi_component *component = &solver->components.at[index];
    *msi_term(solver, solver->nodes.at[component->first_node], 0) = ONE;
    for (int32_t b = component->first_box; b < component->end_box; b++) {
        const msi_box *box = &solver->boxes.at[b];
        count_box(solver, box, plain);
        int error = msi_spend(solver, WORK_PER_EDGE * (box->end_edge - box->first_edge));
        if (error) return error;
    }
    if (!solver->position.has_total) return MS_OK;

    /* Multiply the polynomials: together = before * own. */
    msi_series own = solver->nodes.at[component->last_node];
    msi_series before = component->before;
    msi_series together = first_components(solver, index + 1);
    const msi_big *earlier = msi_term(solver, before, before.low);
    for (int32_t mines = own.low; mines <= own.high; mines++) {
        msi_big *sums = msi_term(solver, together, before.low + mines);
        add_multiple(sums, earlier, length(before), *msi_term(solver, own, mines), plain);
        int error = msi_spend(solver, WORK_PER_PRODUCT * length(before));
        if (error) return error;
    }
    return MS_OK;
}

static double product_of_four(double least) {
    return (least * (least + 1)) * ((least + 2) * (least + 3));
}

/* The ways to choose k things out of n. */
static msi_big binomial(int32_t n, int32_t k) {
    msi_big numerator = ONE, denominator = ONE;
    int32_t i = MSI_MIN(k, n - k);
    for (; i >= 4; i -= 4) { /* four factors at a time, so that fewer products wait for the last */
        numerator = msi_big_scaled(numerator, product_of_four(n + 1 - i));
        denominator = msi_big_scaled(denominator, product_of_four(i - 3));
    }
    for (; i > 0; i--) {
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
    bool plain = counting_is_plain(solver);
    for (size_t i = 0; i < solver->components.count; i++) {
        error = plain ? count_component(solver, i, true) : count_component(solver, i, false);
        if (error) return error;
    }
    if (!solver->position.has_total) return MS_OK;

    /* The frontier takes at least the mines that the free cells cannot hold, and at most all. */
    msi_series frontier = solver->frontier;
    int32_t mines_left = solver->position.mines_left;
    int32_t low = MSI_MAX(frontier.low, mines_left - solver->free_count);
    int32_t high = MSI_MIN(frontier.high, mines_left);
    if (low > high) return MS_ERROR_CONTRADICTION;
    count_free_cells(solver, low, high);

    msi_big layouts = ZERO;
    for (int32_t used = low; used <= high; used++) {
        msi_big on_frontier = *msi_term(solver, frontier, used);
        msi_big on_free_cells = *msi_completions(solver, frontier, used);
        msi_big_add(&layouts, msi_big_times(on_frontier, on_free_cells));
    }
    solver->layouts = layouts;
    if (solver->layouts.digits > 0) return msi_spend(solver, mines_left);
    return MS_ERROR_CONTRADICTION;
}

/* A cell's risk, from the layouts that have a mine on it and those that do not. Both counts may be
 * scaled by the same factor. Rounding never makes an uncertain cell look certain. */
MSI_INLINE double risk_of(msi_big mined, msi_big safe) {
    if (mined.digits == 0) return 0;
    if (safe.digits == 0) return 1;
    msi_big all = safe;
    msi_big_add(&all, mined);
    double risk = msi_big_share(mined, all);
    const double just_below_one = 1 - DBL_EPSILON / 2;
    return MSI_MAX(DBL_MIN, MSI_MIN(risk, just_below_one));
}

/* Carries the backward counts along a box's edges, into the layer before, and sets its risk. */
MSI_INLINE void weigh_box(msi_solver *solver, msi_box *box, bool plain) {
    msi_big mined = ZERO, safe = ZERO; /* the box's cells of each kind, summed over all layouts */
    for (int32_t e = box->first_edge; e < box->end_edge; e++) {
        const msi_edge *edge = &solver->edges.at[e];
        msi_series from = solver->nodes.at[edge->from];
        msi_series to = solver->nodes.at[edge->to];
        const msi_big *onward = msi_completions(solver, to, from.low + edge->mines);
        double ways = msi_ways(box, edge);
        const msi_big *forward = msi_term(solver, from, from.low);
        msi_big *backward = msi_completions(solver, from, from.low);
        msi_big through =
            carry_back(forward, backward, onward, length(from), (msi_big){ways, 0}, plain);
        add_product(&mined, through, (msi_big){ways * edge->mines, 0}, plain);
        add_product(&safe, through, (msi_big){ways * (box->size - edge->mines), 0}, plain);
    }
    box->risk = risk_of(mined, safe);
    box->can_be_mine = box->risk > 0;
    box->can_be_safe = box->risk < 1;
}

static void weigh_free_cells(msi_solver *solver) {
    if (!solver->position.has_total) {
        solver->free_risk = 0.5;
        return;
    }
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
MSI_INLINE void split_completions(msi_solver *solver, size_t index, bool plain) {
    const msi_component *component = &solver->components.at[index];
    msi_series own = solver->nodes.at[component->last_node];
    msi_series before = component->before;
    msi_series together = first_components(solver, index + 1);
    const msi_big *earlier = msi_term(solver, before, before.low);
    msi_big *earlier_completions = msi_completions(solver, before, before.low);
    for (int32_t mines = own.low; mines <= own.high; mines++) {
        const msi_big *onward = msi_completions(solver, together, before.low + mines);
        msi_big factor = *msi_term(solver, own, mines);
        *msi_completions(solver, own, mines) =
            carry_back(earlier, earlier_completions, onward, length(before), factor, plain);
    }
}

/* Without a total, all of a component's layouts can be completed in equally many ways. */
static void complete_evenly(msi_solver *solver, const msi_component *component) {
    msi_series own = solver->nodes.at[component->last_node];
    for (int32_t mines = own.low; mines <= own.high; mines++)
        *msi_completions(solver, own, mines) = ONE;
}

MSI_INLINE int weigh_component(msi_solver *solver, size_t index, bool plain) {
    const msi_component *component = &solver->components.at[index];
    if (solver->position.has_total)
        split_completions(solver, index, plain);
    else
        complete_evenly(solver, component);
    for (int32_t b = component->end_box; b-- > component->first_box;) {
        msi_box *box = &solver->boxes.at[b];
        weigh_box(solver, box, plain);
        int error = msi_spend(solver, WORK_PER_EDGE * (box->end_edge - box->first_edge));
        if (error) return error;
    }
    return MS_OK;
}

int msi_weigh(msi_solver *solver) {
    weigh_free_cells(solver);
    bool plain = weighing_is_plain(solver);
    for (size_t i = solver->components.count; i-- > 0;) {
        int error = plain ? weigh_component(solver, i, true) : weigh_component(solver, i, false);
        if (error) return error;
    }
    return MS_OK;
}
