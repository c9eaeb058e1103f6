/* Builds each component's graph. The order of boxes decides its size: always finishing the started
 * clue with the fewest cells left keeps few clues started at once. */
#include "../base/random.h"
#include "solver.h"

enum { MOST_STARTED = MSI_NEED_WORDS * MSI_NEEDS_PER_WORD, CROWDED = MOST_STARTED * 3 / 4 };
enum { NOT_STARTED = 255, NEED_MASK = (1 << MSI_NEED_BITS) - 1, WORK_PER_EDGE = 20 };
enum { SMALL_LAYER = 8, LEAST_CAPACITY = 64 }; /* a small layer needs no hash table */

typedef struct {
    int32_t clues[MOST_STARTED];  /* by slot */
    uint32_t since[MOST_STARTED]; /* the box that started it */
    uint64_t used;
} started_clues;

/* How a box bears on the started clues. */
typedef struct {
    msi_needs fresh;    /* the needs of those that it starts */
    msi_needs per_mine; /* a 1 for each that it touches */
    int count;
    struct {
        uint8_t slot, room; /* room: the clue's cells that are left after this box */
    } clues[8];
} box_effect;

/* Both lists of neighbours ascend. */
static bool has_same_clues(const msi_position *position, int32_t spot, int32_t other) {
    unsigned ours = position->spots[spot].clues, theirs = position->spots[other].clues;
    for (; ours && theirs; ours &= ours - 1, theirs &= theirs - 1)
        if (msi_neighbor(position, spot, (unsigned)msi_lowest_bit(ours)) !=
            msi_neighbor(position, other, (unsigned)msi_lowest_bit(theirs)))
            return false;
    return ours == theirs;
}

/* Moves the clue's next cell into a new box, with all that lie beside the same clues. */
static void form_box(msi_solver *solver, int32_t clue) {
    const msi_position *position = &solver->position;
    msi_box box = {.first_spot = (int32_t)solver->box_spots.count};
    uint64_t first_clues = 0;
    MSI_EACH_DIRECTION (d, solver->notes[clue].clue.left) {
        int32_t spot = msi_neighbor(position, clue, d);
        uint64_t clues =
            position->geometry ? 0 : msi_frame(position->spots[spot].clues, msi_frame_offset(d));
        if (box.size && clues != first_clues) continue;
        if (box.size && position->geometry &&
            !has_same_clues(position, spot, solver->box_spots.at[box.first_spot]))
            continue;
        first_clues = clues;
        solver->box_spots.at[solver->box_spots.count++] = spot;
        solver->notes[spot].box = (int32_t)solver->boxes.count;
        box.size++;
        MSI_EACH_DIRECTION (back, position->spots[spot].clues)
            solver->notes[msi_neighbor(position, spot, back)].clue.left ^=
                msi_back_bit(position, spot, back);
    }
    solver->boxes.at[solver->boxes.count++] = box;
}

/* Starts and finishes the clues beside a box's cell. False if too many are started at once. */
static bool find_effect(msi_solver *solver, int32_t spot, started_clues *started,
                        box_effect *effect) {
    const msi_position *position = &solver->position;
    uint64_t finished = 0;
    effect->fresh = effect->per_mine = (msi_needs){{0}};
    effect->count = 0;
    MSI_EACH_DIRECTION (d, position->spots[spot].clues) {
        int32_t clue = msi_neighbor(position, spot, d);
        msi_note *note = &solver->notes[clue];
        uint64_t need = 0;
        if (note->clue.slot == NOT_STARTED) {
            if (started->used == UINT64_MAX) return false;
            note->clue.slot = (uint8_t)msi_lowest_bit(~started->used);
            started->used |= MSI_BIT(note->clue.slot);
            started->clues[note->clue.slot] = clue;
            started->since[note->clue.slot] = (uint32_t)solver->boxes.count;
            need = (uint64_t)position->spots[clue].need;
        }
        unsigned slot = note->clue.slot;
        effect->fresh.words[slot / MSI_NEEDS_PER_WORD] |=
            need << slot % MSI_NEEDS_PER_WORD * MSI_NEED_BITS;
        effect->per_mine.words[slot / MSI_NEEDS_PER_WORD] |= MSI_BIT(slot * MSI_NEED_BITS);
        effect->clues[effect->count].slot = (uint8_t)slot;
        effect->clues[effect->count++].room = (uint8_t)msi_direction_count(note->clue.left);
        finished |= note->clue.left ? 0 : MSI_BIT(slot);
    }
    started->used &= ~finished;
    return true;
}

MSI_INLINE bool same_needs(const msi_needs *a, const msi_needs *b) {
    return a->words[0] == b->words[0] &&
           !((a->words[1] ^ b->words[1]) | (a->words[2] ^ b->words[2]) |
             (a->words[3] ^ b->words[3]));
}

/* Where `wanted` is among the layer's `count` nodes, or `count` if it is new. */
MSI_INLINE int32_t find_node(const msi_needs *layer, int32_t count, const msi_needs *wanted,
                             int32_t *table, size_t table_size) {
    if (!table_size) {
        int32_t node = 0;
        while (node < count && !same_needs(&layer[node], wanted)) node++;
        return node;
    }
    uint64_t hash = 0;
    for (int i = 0; i < MSI_NEED_WORDS; i++)
        hash = ((hash ^ hash >> 29) + wanted->words[i]) * MSI_GOLDEN;
    for (size_t at = (size_t)(hash >> 32);; at++) {
        int32_t *entry = &table[at & (table_size - 1)];
        if (*entry < 0) return *entry = count;
        if (same_needs(&layer[*entry], wanted)) return *entry;
    }
}

/* Adds the layer that follows a box. On entry and on return, `needs` holds the last layer. */
static int add_layer(msi_solver *solver, msi_box *box, const box_effect *effect) {
    size_t width = solver->needs.count, most = width * (size_t)(box->size + 1), table_size = 0;
    if (width > SMALL_LAYER)
        for (table_size = LEAST_CAPACITY; table_size < 2 * most;) table_size *= 2;
    int error = msi_spend_on_sweep(solver, (int64_t)most * WORK_PER_EDGE);
    if (error) return error;
    if (!MSI_RESERVE(solver->needs, width + most) || !MSI_RESERVE(solver->table, table_size) ||
        !MSI_RESERVE(solver->nodes, solver->nodes.count + most) ||
        !MSI_RESERVE(solver->edges, solver->edges.count + most))
        return MS_ERROR_MEMORY;
    if (table_size) memset(solver->table.at, -1, table_size * sizeof *solver->table.at);

    msi_needs *layer = solver->needs.at + width;
    msi_series *nodes = solver->nodes.at;
    msi_edge *edge = solver->edges.at + solver->edges.count;
    int32_t first = (int32_t)solver->nodes.count, count = 0;
    for (size_t i = 0; i < width; i++) {
        int32_t from = first - (int32_t)(width - i), fewest = 0, most_mines = box->size;
        msi_needs needs = solver->needs.at[i];
        for (int w = 0; w < MSI_NEED_WORDS; w++) needs.words[w] |= effect->fresh.words[w];
        for (int c = 0; c < effect->count; c++) {
            unsigned slot = effect->clues[c].slot;
            int32_t need = needs.words[slot / MSI_NEEDS_PER_WORD] >>
                               slot % MSI_NEEDS_PER_WORD * MSI_NEED_BITS &
                           NEED_MASK;
            fewest = MSI_MAX(fewest, need - effect->clues[c].room);
            most_mines = MSI_MIN(most_mines, need);
        }
        for (int32_t mines = fewest; mines <= most_mines; mines++) {
            for (int w = 0; w < MSI_NEED_WORDS; w++)
                layer[count].words[w] =
                    needs.words[w] - (uint64_t)mines * effect->per_mine.words[w];
            int32_t found = find_node(layer, count, &layer[count], solver->table.at, table_size);
            msi_series *to = &nodes[first + found];
            nodes[first + count] = (msi_series){INT32_MAX, 0, MSI_DEAD_END};
            count += found == count;
            to->low = MSI_MIN(to->low, nodes[from].low + mines);
            to->high = MSI_MAX(to->high, nodes[from].high + mines);
            *edge++ = (msi_edge){from, first + found, mines};
        }
    }
    memmove(solver->needs.at, layer, (size_t)count * sizeof *layer);
    solver->needs.count = (size_t)count;
    solver->nodes.count += (size_t)count;
    box->first_edge = (int32_t)solver->edges.count;
    box->end_edge = (int32_t)(solver->edges.count = (size_t)(edge - solver->edges.at));
    return count ? MS_OK : MS_ERROR_CONTRADICTION;
}

/* Among equals the topmost, which keeps the front straight; but when slots run short the oldest,
 * which clears the side branches that have piled up. */
static int32_t nearest_to_finished(const msi_solver *solver, const started_clues *started) {
    bool crowded = started->used >> CROWDED != 0;
    uint64_t best = UINT64_MAX;
    for (uint64_t rest = started->used; rest; rest &= rest - 1) {
        unsigned slot = (unsigned)msi_lowest_bit(rest);
        int32_t clue = started->clues[slot];
        uint64_t left = (uint64_t)msi_direction_count(solver->notes[clue].clue.left);
        uint32_t rank = crowded ? started->since[slot] : (uint32_t)clue;
        best = MSI_MIN(best, (left << 32 | rank) * MOST_STARTED + slot);
    }
    return started->clues[best % MOST_STARTED];
}

/* Marks the nodes that lead to the end, and keeps only the edges into them. */
static void drop_dead_ends(msi_solver *solver, const msi_component *component) {
    msi_series *nodes = solver->nodes.at;
    nodes[component->last_node].first = 0;
    for (int32_t b = component->end_box; b-- > component->first_box;) {
        msi_box *box = &solver->boxes.at[b];
        int32_t kept = box->first_edge;
        for (int32_t e = box->first_edge; e < box->end_edge; e++) {
            msi_edge edge = solver->edges.at[e];
            if (nodes[edge.to].first == MSI_DEAD_END) continue;
            nodes[edge.from].first = 0;
            box->can_be_mine |= edge.mines > 0;
            box->can_be_safe |= edge.mines < box->size;
            solver->edges.at[kept++] = edge;
        }
        box->end_edge = kept;
    }
}

static int sweep_component(msi_solver *solver, int32_t clue) {
    if (!MSI_RESERVE(solver->needs, LEAST_CAPACITY) ||
        !MSI_RESERVE(solver->nodes, solver->nodes.count + LEAST_CAPACITY))
        return MS_ERROR_MEMORY;
    msi_component *component = &solver->components.at[solver->components.count++];
    component->first_box = (int32_t)solver->boxes.count;
    component->first_node = (int32_t)solver->nodes.count;
    solver->nodes.at[solver->nodes.count++] = (msi_series){0, 0, MSI_DEAD_END};
    solver->needs.at[0] = (msi_needs){{0}};
    solver->needs.count = 1;
    started_clues started;
    started.used = 0;
    do {
        if (!solver->notes[clue].clue.left) clue = nearest_to_finished(solver, &started);
        form_box(solver, clue);
        msi_box *box = &solver->boxes.at[solver->boxes.count - 1];
        box_effect effect;
        if (!find_effect(solver, solver->box_spots.at[box->first_spot], &started, &effect))
            return MS_ERROR_TOO_HARD;
        int error = add_layer(solver, box, &effect);
        if (error) return error;
    } while (started.used);
    component->end_box = (int32_t)solver->boxes.count;
    component->last_node = (int32_t)solver->nodes.count - 1;
    drop_dead_ends(solver, component);
    return MS_OK;
}

int msi_sweep(msi_solver *solver) {
    const msi_position *position = &solver->position;
    if (position->broken) return MS_ERROR_CONTRADICTION;
    size_t clues = (size_t)position->clue_count;
    size_t most_spots = MSI_MIN(8 * clues, (size_t)position->unknown_count);
    if (!MSI_RESERVE(solver->box_spots, most_spots) || !MSI_RESERVE(solver->boxes, most_spots) ||
        !MSI_RESERVE(solver->components, clues))
        return MS_ERROR_MEMORY;
    solver->box_spots.count = solver->boxes.count = solver->components.count = 0;
    solver->nodes.count = solver->edges.count = 0;
    for (size_t i = 0; i < clues; i++) {
        int32_t clue = position->clues[i];
        solver->notes[clue] = (msi_note){.clue = {position->spots[clue].unknown, NOT_STARTED}};
    }
    solver->sweep_limit = solver->work + MSI_WORK_PER_SWEEP;
    int error = msi_spend(solver, (int64_t)clues);
    for (size_t i = 0; i < clues && !error; i++)
        if (solver->notes[position->clues[i]].clue.left)
            error = sweep_component(solver, position->clues[i]);
    solver->free_count = position->unknown_count - (int32_t)solver->box_spots.count;
    return error;
}
