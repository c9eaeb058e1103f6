/* Builds each component's graph, one layer for each box. solver.h has an example.
 *
 * A clue is "started" from the first of its boxes until the last. A node holds the needs of the
 * started clues only, so the fewer they are, the smaller the graph. The sweep therefore always goes
 * on with the started clue that has the fewest cells left.
 *
 * Each started clue has a field of four bits in msi_needs, which is one hexadecimal digit. One
 * subtraction then updates all the clues in a word (SWAR: SIMD within a register). Here a box
 * touches the clues in fields 0 and 2, starts the second of them, and gets two mines:
 *
 *     field                  2 1 0
 *     the node's needs       0 1 3
 *     | fresh                2 0 0
 *     - 2 * per_mine         2 0 2
 *     the next node's        0 1 1
 *
 * A box never gets more mines than any of its clues needs, so no field borrows from the next. A
 * finished clue needs 0 at every node, so another clue can take over its field. */
#include "sweep.h"

#include "../base/random.h"

enum {
    MOST_STARTED = MSI_NEED_WORDS * MSI_NEEDS_PER_WORD,
    CROWDED = MOST_STARTED * 3 / 4, /* if a field from here on is in use, fields are running out */
    NOT_STARTED = 255,              /* the field of a clue that has none yet */
    NEED_MASK = (1 << MSI_NEED_BITS) - 1,
    WORK_PER_EDGE = 20,
    SMALL_LAYER = 8, /* after a layer of up to this many nodes, the next needs no hash table */
    LEAST_CAPACITY = 64,
    EMPTY_ENTRY = -1, /* in the hash table; all its bytes are alike, so memset can write it */
    LEADS_TO_END = 0  /* the `first` of a node that is no dead end, until counting sets it */
};

typedef struct {
    int32_t clues[MOST_STARTED];  /* the clue in each field */
    uint32_t since[MOST_STARTED]; /* how many boxes there were when it started */
    uint64_t used;                /* a bit for each field that holds a clue */
} started_clues;

/* What a box does to the clues that it touches. */
typedef struct {
    msi_needs fresh;    /* the needs of those that it starts */
    msi_needs per_mine; /* a 1 in the field of each */
    int count;
    struct {
        uint8_t field;
        uint8_t room; /* how many of the clue's cells are left after this box */
    } clues[MS_MAX_NEIGHBORS];
} box_effect;

MSI_INLINE unsigned shift_of(unsigned field) {
    return (field % MSI_NEEDS_PER_WORD) * MSI_NEED_BITS;
}

MSI_INLINE int32_t get_field(const msi_needs *needs, unsigned field) {
    uint64_t word = needs->words[field / MSI_NEEDS_PER_WORD];
    return (int32_t)((word >> shift_of(field)) & NEED_MASK);
}

/* The field must be 0 beforehand. */
MSI_INLINE void set_field(msi_needs *needs, unsigned field, uint64_t value) {
    needs->words[field / MSI_NEEDS_PER_WORD] |= value << shift_of(field);
}

/* A cell's neighbours are listed in ascending order, so two lists can be compared side by side. */
static bool has_same_clues(const msi_position *position, int32_t spot, int32_t other) {
    unsigned ours = position->spots[spot].clues;
    unsigned theirs = position->spots[other].clues;
    while (ours && theirs) {
        int32_t our_clue = msi_neighbor(position, spot, (unsigned)msi_lowest_bit(ours));
        int32_t their_clue = msi_neighbor(position, other, (unsigned)msi_lowest_bit(theirs));
        if (our_clue != their_clue) return false;
        ours &= ours - 1;
        theirs &= theirs - 1;
    }
    return ours == theirs;
}

/* Moves the clue's next cell into a new box, with all the cells that lie beside the same clues. */
static void form_box(msi_solver *solver, int32_t clue) {
    const msi_position *position = &solver->position;
    msi_box box = {.first_spot = (int32_t)solver->box_spots.count};
    uint64_t box_clues = 0; /* on the classic board: the box's clues, in a frame around `clue` */
    MSI_EACH_DIRECTION (d, solver->notes[clue].clue.left) {
        int32_t spot = msi_neighbor(position, clue, d);
        bool is_first = box.size == 0;
        if (position->geometry) {
            const int32_t *members = solver->box_spots.at + box.first_spot;
            if (!is_first && !has_same_clues(position, spot, members[0])) continue;
        } else {
            uint64_t its_clues = msi_frame(position->spots[spot].clues, msi_frame_offset(d));
            if (!is_first && its_clues != box_clues) continue;
            box_clues = its_clues;
        }
        solver->box_spots.at[solver->box_spots.count++] = spot;
        solver->notes[spot].box = (int32_t)solver->boxes.count;
        box.size++;
        MSI_EACH_DIRECTION (to_clue, position->spots[spot].clues) {
            msi_note *note = &solver->notes[msi_neighbor(position, spot, to_clue)];
            note->clue.left ^= msi_back_bit(position, spot, to_clue);
        }
    }
    solver->boxes.at[solver->boxes.count++] = box;
}

/* Works out the effect of the newest box, which holds `spot`, and starts and finishes its clues.
 * Returns false if that would start too many at once. */
static bool find_effect(msi_solver *solver, int32_t spot, started_clues *started,
                        box_effect *effect) {
    const msi_position *position = &solver->position;
    uint64_t finished = 0;
    effect->fresh = (msi_needs){{0}};
    effect->per_mine = (msi_needs){{0}};
    effect->count = 0;
    MSI_EACH_DIRECTION (d, position->spots[spot].clues) {
        int32_t clue = msi_neighbor(position, spot, d);
        msi_note *note = &solver->notes[clue];
        unsigned field = note->clue.field;
        if (field == NOT_STARTED) {
            uint64_t unused = ~started->used;
            if (!unused) return false;
            field = (unsigned)msi_lowest_bit(unused);
            note->clue.field = (uint8_t)field;
            started->used |= MSI_BIT(field);
            started->clues[field] = clue;
            started->since[field] = (uint32_t)solver->boxes.count;
            set_field(&effect->fresh, field, (uint64_t)position->spots[clue].need);
        }
        set_field(&effect->per_mine, field, 1);
        effect->clues[effect->count].field = (uint8_t)field;
        effect->clues[effect->count].room = (uint8_t)msi_direction_count(note->clue.left);
        effect->count++;
        finished |= note->clue.left ? 0 : MSI_BIT(field);
    }
    started->used &= ~finished;
    return true;
}

/* The lowest fields are used first, so the first word nearly always settles it. */
MSI_INLINE bool same_needs(const msi_needs *a, const msi_needs *b) {
    if (a->words[0] != b->words[0]) return false;
    uint64_t differences = 0;
    for (int w = 1; w < MSI_NEED_WORDS; w++) differences |= a->words[w] ^ b->words[w];
    return differences == 0;
}

/* Multiplicative hashing. The shift folds high bits down, since a product only carries upwards. */
MSI_INLINE size_t hash_of(const msi_needs *needs) {
    uint64_t hash = 0;
    for (int w = 0; w < MSI_NEED_WORDS; w++) {
        hash ^= hash >> 29;
        hash = (hash + needs->words[w]) * MSI_GOLDEN;
    }
    return (size_t)(hash >> 32);
}

/* Returns the index of `wanted` among the layer's `count` nodes, or `count` if it is new. A new
 * node is entered in the hash table, which uses linear probing. Without a table, all nodes are
 * tried. */
MSI_INLINE int32_t find_node(const msi_needs *layer, int32_t count, const msi_needs *wanted,
                             int32_t *table, size_t table_size) {
    if (!table_size) {
        int32_t node = 0;
        while (node < count && !same_needs(&layer[node], wanted)) node++;
        return node;
    }
    for (size_t at = hash_of(wanted);; at++) {
        int32_t *entry = &table[at & (table_size - 1)];
        if (*entry == EMPTY_ENTRY) {
            *entry = count;
            return count;
        }
        if (same_needs(&layer[*entry], wanted)) return *entry;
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
static int prepare_layer(msi_solver *solver, size_t most_edges, size_t table_size) {
    int error = msi_spend_on_sweep(solver, (int64_t)most_edges * WORK_PER_EDGE);
    if (error) return error;
    if (!MSI_RESERVE(solver->needs, solver->needs.count + most_edges)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->table, table_size)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->nodes, solver->nodes.count + most_edges)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->edges, solver->edges.count + most_edges)) return MS_ERROR_MEMORY;
    if (table_size) memset(solver->table.at, EMPTY_ENTRY, table_size * sizeof *solver->table.at);
    return MS_OK;
}

typedef struct {
    int32_t fewest, most;
} mine_range;

/* A box must take the mines that a clue has no room for later, and no more than any clue needs. */
MSI_INLINE mine_range mines_allowed(const msi_box *box, const box_effect *effect,
                                    const msi_needs *needs) {
    mine_range range = {0, box->size};
    for (int c = 0; c < effect->count; c++) {
        int32_t need = get_field(needs, effect->clues[c].field);
        range.fewest = MSI_MAX(range.fewest, need - effect->clues[c].room);
        range.most = MSI_MIN(range.most, need);
    }
    return range;
}

/* Adds the layer that follows a box. On entry and on return, `needs` holds the last layer. */
static int add_layer(msi_solver *solver, msi_box *box, const box_effect *effect) {
    size_t old_width = solver->needs.count;
    size_t most_edges = old_width * (size_t)(box->size + 1);
    size_t table_size = table_size_for(old_width, most_edges);
    int error = prepare_layer(solver, most_edges, table_size);
    if (error) return error;

    msi_needs *layer = solver->needs.at + old_width; /* the new one is built after the old */
    msi_series *nodes = solver->nodes.at;
    msi_edge *next_edge = solver->edges.at + solver->edges.count;
    int32_t first_new = (int32_t)solver->nodes.count;
    int32_t width = 0;
    for (size_t i = 0; i < old_width; i++) {
        int32_t from = first_new - (int32_t)(old_width - i);
        msi_needs needs = solver->needs.at[i];
        for (int w = 0; w < MSI_NEED_WORDS; w++) needs.words[w] |= effect->fresh.words[w];
        mine_range allowed = mines_allowed(box, effect, &needs);
        for (int32_t mines = allowed.fewest; mines <= allowed.most; mines++) {
            /* Write a node past the layer's end, and keep it only if it proves to be new. */
            msi_needs *candidate = &layer[width];
            for (int w = 0; w < MSI_NEED_WORDS; w++)
                candidate->words[w] = needs.words[w] - (uint64_t)mines * effect->per_mine.words[w];
            int32_t found = find_node(layer, width, candidate, solver->table.at, table_size);
            nodes[first_new + width] = (msi_series){.low = INT32_MAX, .first = MSI_DEAD_END};
            width += found == width;

            int32_t to = first_new + found;
            nodes[to].low = MSI_MIN(nodes[to].low, nodes[from].low + mines);
            nodes[to].high = MSI_MAX(nodes[to].high, nodes[from].high + mines);
            *next_edge++ = (msi_edge){from, to, mines};
        }
    }

    memmove(solver->needs.at, layer, (size_t)width * sizeof *layer);
    solver->needs.count = (size_t)width;
    solver->nodes.count += (size_t)width;
    box->first_edge = (int32_t)solver->edges.count;
    solver->edges.count = (size_t)(next_edge - solver->edges.at);
    box->end_edge = (int32_t)solver->edges.count;
    return width > 0 ? MS_OK : MS_ERROR_CONTRADICTION;
}

/* The started clue with the fewest cells left. A tie goes to the topmost clue, which keeps the line
 * of started clues straight. When fields are running out it goes to the oldest instead, which
 * finishes the side branches that have piled up. */
static int32_t nearest_to_finished(const msi_solver *solver, const started_clues *started) {
    bool crowded = (started->used >> CROWDED) != 0;
    uint64_t best = UINT64_MAX;
    for (uint64_t rest = started->used; rest; rest &= rest - 1) {
        unsigned field = (unsigned)msi_lowest_bit(rest);
        int32_t clue = started->clues[field];
        uint64_t cells_left = (uint64_t)msi_direction_count(solver->notes[clue].clue.left);
        uint32_t tie_break = crowded ? started->since[field] : (uint32_t)clue;
        /* One number that sorts by cells_left, then by tie_break, and ends in the field. */
        uint64_t rank = (cells_left << 32) | tie_break;
        best = MSI_MIN(best, rank * MOST_STARTED + field);
    }
    return started->clues[best % MOST_STARTED];
}

/* Goes backwards to mark the nodes that lead to the end, and keeps only the edges into them. Every
 * edge that remains is part of some layout, so the edges tell what each box can hold. */
static void drop_dead_ends(msi_solver *solver, const msi_component *component) {
    msi_series *nodes = solver->nodes.at;
    nodes[component->last_node].first = LEADS_TO_END;
    for (int32_t b = component->end_box; b-- > component->first_box;) {
        msi_box *box = &solver->boxes.at[b];
        int32_t kept = box->first_edge;
        for (int32_t e = box->first_edge; e < box->end_edge; e++) {
            msi_edge edge = solver->edges.at[e];
            if (nodes[edge.to].first == MSI_DEAD_END) continue;
            nodes[edge.from].first = LEADS_TO_END;
            box->can_be_mine |= edge.mines > 0;
            box->can_be_safe |= edge.mines < box->size;
            solver->edges.at[kept++] = edge;
        }
        box->end_edge = kept;
    }
}

/* Builds the graph of the component that `clue` belongs to. */
static int sweep_component(msi_solver *solver, int32_t clue) {
    if (!MSI_RESERVE(solver->needs, LEAST_CAPACITY)) return MS_ERROR_MEMORY;
    if (!MSI_RESERVE(solver->nodes, solver->nodes.count + LEAST_CAPACITY)) return MS_ERROR_MEMORY;
    msi_component *component = &solver->components.at[solver->components.count++];
    component->first_box = (int32_t)solver->boxes.count;
    component->first_node = (int32_t)solver->nodes.count;

    /* The first layer is one node, with no mines placed and no clue started. */
    solver->nodes.at[solver->nodes.count++] = (msi_series){.first = MSI_DEAD_END};
    solver->needs.at[0] = (msi_needs){{0}};
    solver->needs.count = 1;
    started_clues started;
    started.used = 0;
    do {
        if (!solver->notes[clue].clue.left) clue = nearest_to_finished(solver, &started);
        form_box(solver, clue);
        msi_box *box = &solver->boxes.at[solver->boxes.count - 1];
        box_effect effect;
        int32_t member = solver->box_spots.at[box->first_spot];
        if (!find_effect(solver, member, &started, &effect)) return MS_ERROR_TOO_HARD;
        int error = add_layer(solver, box, &effect);
        if (error) return error;
    } while (started.used);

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
    for (size_t i = 0; i < clues; i++) {
        int32_t clue = position->clues[i];
        uint8_t unknown = position->spots[clue].unknown;
        solver->notes[clue] = (msi_note){.clue = {.left = unknown, .field = NOT_STARTED}};
    }
    solver->sweep_limit = solver->work + MSI_WORK_PER_SWEEP;
    return MS_OK;
}

int msi_sweep(msi_solver *solver) {
    const msi_position *position = &solver->position;
    if (position->broken) return MS_ERROR_CONTRADICTION;
    int error = prepare_sweep(solver);
    if (error) return error;
    int32_t clue_count = position->clue_count;
    error = msi_spend(solver, clue_count);
    for (int32_t i = 0; i < clue_count && !error; i++) {
        /* A clue that still has cells in no box belongs to a new component. */
        int32_t clue = position->clues[i];
        if (solver->notes[clue].clue.left) error = sweep_component(solver, clue);
    }
    solver->free_count = position->unknown_count - (int32_t)solver->box_spots.count;
    return error;
}
