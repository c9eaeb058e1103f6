/* Builds each component's graph, one layer for each box. solver.h has an example.
 *
 * A node's needs are packed in fields of four bits (boxes.h), so each is one hexadecimal digit. One
 * subtraction then updates all the clues in a word (SWAR: SIMD within a register). Here a box
 * touches the clues in fields 0 and 2, starts the second of them, and gets two mines:
 *
 *     field                  2 1 0
 *     the node's needs       0 1 3
 *     | fresh                2 0 0
 *     - 2 * per_mine         2 0 2
 *     the next node's        0 1 1
 *
 * Nearly every component fits in one word. The functions that take `words` are compiled once for
 * that case, and once for MSI_NEED_WORDS. */
#include "sweep.h"

#include "../base/random.h"
#include "order.h"
#include "weights.h"

enum {
    WORK_PER_EDGE = 20,
    SMALL_LAYER = 8,  /* after a layer of up to this many nodes, the next needs no hash table */
    WIDE_LAYER = 512, /* past this many nodes, it pays to look for a better order */
    TOO_WIDE = 1,     /* a result that is neither MS_OK nor an error */
    LEAST_CAPACITY = 64,
    EMPTY_ENTRY = -1, /* in the hash table; all its bytes are alike, so memset can write it */
    LEADS_TO_END = 0  /* the `first` of a node that is no dead end, until counting sets it */
};

/* Whether a box's mines leave each of its clues with a need from 0 to its room. Both faults set the
 * top bit of a field: a need below 0 wraps round, and a need above the room passes 7 once padded.
 * For a clue with room for 2, whose padding is 5:
 *
 *     need                -1  0  1  2  3
 *     its field            f  0  1  2  3          f has the top bit
 *     + padding               5  6  7  8          and so has 8 */
MSI_INLINE bool can_be_met(const uint64_t *needs, const msi_effect *effect, size_t words) {
    uint64_t faults = 0;
    for (size_t w = 0; w < words; w++) {
        uint64_t top_bits = effect[w].per_mine << (MSI_NEED_BITS - 1);
        uint64_t padded = needs[w] + effect[w].padding;
        faults |= (needs[w] | padded) & top_bits;
    }
    return faults == 0;
}

MSI_INLINE bool same_needs(const uint64_t *a, const uint64_t *b, size_t words) {
    uint64_t differences = 0;
    for (size_t w = 0; w < words; w++) differences |= a[w] ^ b[w];
    return differences == 0;
}

/* Multiplicative hashing. The shift folds high bits down, since a product only carries upwards. */
MSI_INLINE size_t hash_of(const uint64_t *needs, size_t words) {
    uint64_t hash = 0;
    for (size_t w = 0; w < words; w++) {
        hash = (hash + needs[w]) * MSI_GOLDEN;
        hash ^= hash >> 29;
    }
    return (size_t)((hash * MSI_GOLDEN) >> 32);
}

/* Returns the first node of the layer that has the same needs as `candidate`, its last. If that is
 * the candidate itself, it is entered in the hash table, which uses linear probing. Without a
 * table, all nodes are tried. */
MSI_INLINE size_t find_node(const uint64_t *layer, size_t candidate, size_t words, int32_t *table,
                            size_t table_size) {
    const uint64_t *wanted = layer + candidate * words;
    if (!table_size) {
        size_t node = 0;
        while (!same_needs(layer + node * words, wanted, words)) node++;
        return node;
    }
    for (size_t at = hash_of(wanted, words);; at++) {
        int32_t *entry = &table[at & (table_size - 1)];
        if (*entry == EMPTY_ENTRY) {
            *entry = (int32_t)candidate;
            return candidate;
        }
        size_t node = (size_t)*entry;
        if (same_needs(layer + node * words, wanted, words)) return node;
    }
}

/* A power of two that keeps the hash table at most half full, or 0 for no table. */
static size_t table_size_for(size_t old_width, size_t most_nodes) {
    if (old_width <= SMALL_LAYER) return 0;
    size_t size = LEAST_CAPACITY;
    while (size < 2 * most_nodes) size *= 2;
    return size;
}

/* Pays for a new layer, makes room for it, and empties the hash table. Each of its edges can lead
 * to a node of its own. */
MSI_INLINE int prepare_layer(msi_solver *solver, size_t most_edges, size_t words,
                             size_t table_size) {
    int error = msi_spend_on_sweep(solver, (int64_t)most_edges * WORK_PER_EDGE);
    if (error) return error;
    if (!MSI_RESERVE(solver->next_needs, most_edges * words)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->table, table_size)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->nodes, solver->nodes.count + most_edges)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->edges, solver->edges.count + most_edges)) return MS_ERROR_MEMORY;
    if (table_size) memset(solver->table.at, EMPTY_ENTRY, table_size * sizeof *solver->table.at);
    return MS_OK;
}

/* Adds the layer that follows the newest box. On entry and on return, `needs` holds the last
 * layer, and its `count` is that layer's nodes. */
MSI_INLINE int add_layer(msi_solver *solver, const msi_effect *MSI_RESTRICT effect, size_t words) {
    msi_box *box = &solver->boxes.at[solver->boxes.count - 1];
    int32_t box_size = box->size;
    size_t old_width = solver->needs.count;
    size_t most_edges = old_width * (size_t)(box_size + 1);
    size_t table_size = table_size_for(old_width, most_edges);
    int error = prepare_layer(solver, most_edges, words, table_size);
    if (error) return error;

    const uint64_t *old_layer = solver->needs.at;
    uint64_t *layer = solver->next_needs.at;
    msi_series *nodes = solver->nodes.at;
    msi_edge *next_edge = solver->edges.at + solver->edges.count;
    size_t first_new = solver->nodes.count;
    size_t width = 0;
    for (size_t i = 0; i < old_width; i++) {
        size_t from = first_new - old_width + i;
        msi_series source = nodes[from];
        for (int32_t mines = 0; mines <= box_size; mines++) {
            /* Write a node past the layer's end, and keep it only if it proves to be new. */
            uint64_t *candidate = layer + width * words;
            for (size_t w = 0; w < words; w++) {
                uint64_t needs = old_layer[i * words + w] | effect[w].fresh;
                candidate[w] = needs - (uint64_t)mines * effect[w].per_mine;
            }
            if (!can_be_met(candidate, effect, words)) continue;
            size_t found = find_node(layer, width, words, solver->table.at, table_size);
            nodes[first_new + width] = (msi_series){.low = INT32_MAX, .first = MSI_DEAD_END};
            width += found == width;

            size_t to = first_new + found;
            nodes[to].low = MSI_MIN(nodes[to].low, source.low + mines);
            nodes[to].high = MSI_MAX(nodes[to].high, source.high + mines);
            *next_edge++ = (msi_edge){(int32_t)from, (int32_t)to, mines};
        }
    }

    msi_needs built = {layer, width, solver->next_needs.capacity};
    solver->next_needs.at = solver->needs.at; /* the two arrays change places */
    solver->next_needs.capacity = solver->needs.capacity;
    solver->needs = built;
    solver->nodes.count += width;
    box->first_edge = (int32_t)solver->edges.count;
    solver->edges.count = (size_t)(next_edge - solver->edges.at);
    box->end_edge = (int32_t)solver->edges.count;
    return width > 0 ? MS_OK : MS_ERROR_CONTRADICTION;
}

/* Gives each node of the last layer MSI_NEED_WORDS words in place of one. */
static bool widen_needs(msi_solver *solver) {
    if (!MSI_RESERVE(solver->needs, solver->needs.count * MSI_NEED_WORDS)) return false;
    for (size_t node = solver->needs.count; node-- > 0;) {
        uint64_t widened[MSI_NEED_WORDS] = {solver->needs.at[node]};
        memcpy(solver->needs.at + node * MSI_NEED_WORDS, widened, sizeof widened);
    }
    return true;
}

/* Goes backwards to mark the nodes that lead to the end, and keeps only the edges into them. Every
 * edge that remains is part of some layout, so the edges tell what each box can hold. */
static void drop_dead_ends(msi_solver *solver, const msi_component *component) {
    msi_series *nodes = solver->nodes.at;
    nodes[component->last_node].first = LEADS_TO_END;
    for (int32_t b = component->end_box; b-- > component->first_box;) {
        msi_box *box = &solver->boxes.at[b];
        int32_t kept = box->first_edge;
        unsigned amounts = 0; /* bit m: the box can hold m mines */
        for (int32_t e = box->first_edge; e < box->end_edge; e++) {
            msi_edge edge = solver->edges.at[e];
            if (nodes[edge.to].first == MSI_DEAD_END) continue;
            nodes[edge.from].first = LEADS_TO_END;
            amounts |= 1u << edge.mines;
            solver->edges.at[kept++] = edge;
        }
        box->can_be_mine = amounts != 1u << 0;
        box->can_be_safe = amounts != 1u << box->size;
        box->end_edge = kept;
    }
}

/* Builds the newest component's graph. Returns TOO_WIDE if a layer gets more than `most_width`
 * nodes, or if the fields run out. */
static int build_graph(msi_solver *solver, msi_route route, size_t most_width) {
    if (!MSI_RESERVE(solver->needs, LEAST_CAPACITY)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->nodes, solver->nodes.count + LEAST_CAPACITY)) return MS_ERROR_MEMORY;

    /* The first layer is one node, with no mines placed and no clue started. */
    solver->nodes.at[solver->nodes.count++] = (msi_series){.first = MSI_DEAD_END};
    solver->needs.at[0] = 0;
    solver->needs.count = 1;
    msi_progress progress;
    msi_start_at(&progress, route.first_clue, route.order);
    do {
        int old_words = progress.words;
        if (!msi_next_box(solver, &progress)) return TOO_WIDE;
        if (progress.words > old_words && !widen_needs(solver)) return MS_ERROR_MEMORY;
        int error = progress.words == 1 ? add_layer(solver, progress.effect, 1)
                                        : add_layer(solver, progress.effect, MSI_NEED_WORDS);
        if (error) return error;
        if (solver->needs.count > most_width) return TOO_WIDE;
    } while (progress.used);
    return MS_OK;
}

/* Starts the newest component again, by the best route that can be found. The sweep's own limit
 * does not pay for the false start, whose memory is used again; the task's limit does. */
static int build_by_best_route(msi_solver *solver, msi_route route, int64_t work_at_start) {
    int error = msi_abandon_component(solver, route.first_clue);
    if (!error) error = msi_improve_route(solver, &route);
    if (error) return error;
    solver->was_reordered |= route.order != NULL;
    solver->sweep_limit += solver->work - work_at_start;
    return build_graph(solver, route, SIZE_MAX);
}

/* Builds the graph of the component that `clue` belongs to. */
static int sweep_component(msi_solver *solver, int32_t clue, bool may_reorder) {
    msi_component *component = &solver->components.at[solver->components.count++];
    component->first_box = (int32_t)solver->boxes.count;
    component->first_node = (int32_t)solver->nodes.count;

    msi_route usual = {.first_clue = clue};
    int64_t work_at_start = solver->work;
    int error = build_graph(solver, usual, may_reorder ? WIDE_LAYER : SIZE_MAX);
    if (error == TOO_WIDE && may_reorder) error = build_by_best_route(solver, usual, work_at_start);
    if (error) return error == TOO_WIDE ? MS_ERROR_TOO_HARD : error;

    /* No clue is left with a need, so the last layer is one node too. */
    component->end_box = (int32_t)solver->boxes.count;
    component->last_node = (int32_t)solver->nodes.count - 1;
    drop_dead_ends(solver, component);
    return MS_OK;
}

/* Forgets the last sweep, and makes room for the boxes and components of the next. */
static int prepare_sweep(msi_solver *solver) {
    const msi_position *position = &solver->position;
    size_t clues = (size_t)position->clue_count;
    size_t most_spots = MSI_MIN(MS_MAX_NEIGHBORS * clues, (size_t)position->unknown_count);
    if (!MSI_RESERVE(solver->box_spots, most_spots)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->boxes, most_spots)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->components, clues)) return MS_ERROR_MEMORY;
    solver->box_spots.count = 0;
    solver->boxes.count = 0;
    solver->components.count = 0;
    solver->nodes.count = 0;
    solver->edges.count = 0;
    solver->was_reordered = false;
    for (size_t i = 0; i < clues; i++) {
        int32_t clue = position->clues[i];
        solver->notes[clue] = msi_unstarted_note(position, clue);
    }
    solver->sweep_limit = solver->work + MSI_WORK_PER_SWEEP;
    return MS_OK;
}

static int sweep_all(msi_solver *solver, bool may_reorder) {
    const msi_position *position = &solver->position;
    int error = prepare_sweep(solver);
    if (error) return error;
    int32_t clue_count = position->clue_count;
    error = msi_spend(solver, clue_count);
    for (int32_t i = 0; i < clue_count && !error; i++) {
        /* A clue that still has cells in no box belongs to a new component. */
        int32_t clue = position->clues[i];
        if (solver->notes[clue].clue.left) error = sweep_component(solver, clue, may_reorder);
    }
    solver->free_count = position->unknown_count - (int32_t)solver->box_spots.count;
    return error;
}

int msi_sweep(msi_solver *solver) {
    if (solver->position.broken) return MS_ERROR_CONTRADICTION;
    int error = sweep_all(solver, solver->may_reorder);
    if (!solver->was_reordered) return error;
    /* An estimate can mislead, so the usual order gets its turn before the solver gives up. */
    bool is_too_hard = error ? error == MS_ERROR_TOO_HARD : !msi_can_afford_counting(solver);
    return is_too_hard ? sweep_all(solver, false) : error;
}
