#include "boxes.h"

/* If a field from here on is in use, fields are running out. */
enum { CROWDED = MSI_MOST_STARTED * 3 / 4 };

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

/* Adds a box of this many cells, which have been written after the last box's. */
MSI_INLINE void add_box(msi_solver *solver, int32_t size) {
    int32_t first_spot = (int32_t)solver->box_spots.count;
    solver->boxes.at[solver->boxes.count++] = (msi_box){.first_spot = first_spot, .size = size};
    solver->box_spots.count += (size_t)size;
}

/* Moves the clue's next cell into a new box, with all the cells that lie beside the same clues. */
static void form_box_by_links(msi_solver *solver, int32_t clue) {
    const msi_position *position = &solver->position;
    int32_t *members = solver->box_spots.at + solver->box_spots.count;
    int32_t size = 0;
    MSI_EACH_DIRECTION (d, solver->notes[clue].clue.left) {
        int32_t spot = msi_neighbor(position, clue, d);
        if (size > 0 && !has_same_clues(position, spot, members[0])) continue;
        members[size++] = spot;
        solver->notes[spot].box = (int32_t)solver->boxes.count;
        MSI_EACH_DIRECTION (to_clue, position->spots[spot].clues) {
            msi_note *note = &solver->notes[msi_neighbor(position, spot, to_clue)];
            note->clue.left ^= msi_back_bit(position, spot, to_clue);
        }
    }
    add_box(solver, size);
}

/* The same on the classic board, where frames (position.h) spare the branches. It leaves the
 * clues' notes to find_effect, and returns the box's cells in a frame around the first of them. */
MSI_INLINE uint64_t form_box_in_frame(msi_solver *solver, int32_t clue) {
    const msi_position *position = &solver->position;
    unsigned left = solver->notes[clue].clue.left;
    unsigned first = (unsigned)msi_lowest_bit(left);
    unsigned first_clues = position->spots[clue + position->offsets[first]].clues;
    uint64_t box_clues = msi_frame(first_clues, msi_frame_offset(first));
    int32_t *members = solver->box_spots.at + solver->box_spots.count;
    int32_t size = 0;
    uint64_t cells = 0;
    MSI_EACH_DIRECTION (d, left) {
        int32_t spot = clue + position->offsets[d];
        bool belongs = msi_frame(position->spots[spot].clues, msi_frame_offset(d)) == box_clues;
        /* If the cell does not belong, a later box overwrites both of these. */
        members[size] = spot;
        solver->notes[spot].box = (int32_t)solver->boxes.count;
        size += belongs;
        int offset = msi_frame_offset(d) - msi_frame_offset(first);
        cells |= (uint64_t)belongs << (MSI_FRAME_CENTRE + offset);
    }
    add_box(solver, size);
    return cells;
}

/* The reverse of msi_frame: those neighbours of the spot at `offset` that are in the frame. */
MSI_INLINE unsigned directions_in(uint64_t frame, int offset) {
    unsigned block = (unsigned)(frame >> (MSI_FRAME_CENTRE + offset + msi_frame_offset(0)));
    unsigned above = block & MSI_DIRECTIONS_ABOVE;
    unsigned left = (block >> 5) & (1u << 3);
    unsigned right = (block >> 6) & (1u << 4);
    unsigned below = (block >> 11) & MSI_DIRECTIONS_BELOW;
    return above | left | right | below;
}

MSI_INLINE void touch_field(msi_effect *word, unsigned field, uint64_t fresh_need, int room) {
    unsigned shift = (field % MSI_NEEDS_PER_WORD) * MSI_NEED_BITS;
    word->fresh |= fresh_need << shift;
    word->per_mine |= MSI_BIT(shift);
    word->padding |= (uint64_t)(MSI_MOST_ROOM - room) << shift;
}

/* Sets up the effect on the words after the first, which few components need. */
static void use_all_words(msi_progress *progress) {
    progress->words = MSI_NEED_WORDS;
    for (int w = 1; w < MSI_NEED_WORDS; w++) progress->effect[w] = (msi_effect){0};
}

/* Works out the effect of the newest box, and starts and finishes its clues. On the `classic`
 * board, `framed` is the result of form_box_in_frame. Returns as msi_next_box does. */
MSI_INLINE bool find_effect(msi_solver *solver, msi_progress *progress, bool classic,
                            uint64_t framed) {
    const msi_position *position = &solver->position;
    int32_t spot = solver->box_spots.at[solver->boxes.at[solver->boxes.count - 1].first_spot];
    const msi_spot *spots = position->spots;
    msi_note *notes = solver->notes;
    uint32_t box_count = (uint32_t)solver->boxes.count;
    uint64_t used = progress->used;
    uint64_t finished = 0;
    if (progress->words > 1) use_all_words(progress);
    msi_effect first_word = {0};
    MSI_EACH_DIRECTION (d, spots[spot].clues) {
        int32_t clue = classic ? spot + position->offsets[d] : msi_neighbor(position, spot, d);
        msi_note *note = &notes[clue];
        if (classic) note->clue.left ^= (uint8_t)directions_in(framed, msi_frame_offset(d));
        int room = msi_direction_count(note->clue.left);
        unsigned field = note->clue.field;
        uint64_t fresh_need = 0;
        if (field == MSI_NOT_STARTED) {
            if (used == UINT64_MAX) return false;
            field = (unsigned)msi_lowest_bit(~used);
            note->clue.field = (uint8_t)field;
            used |= MSI_BIT(field);
            progress->clues[field] = clue;
            progress->since[field] = box_count;
            fresh_need = (uint64_t)spots[clue].need;
        }
        if (MSI_RARELY(field >= MSI_NEEDS_PER_WORD)) {
            if (progress->words == 1) use_all_words(progress);
            touch_field(&progress->effect[field / MSI_NEEDS_PER_WORD], field, fresh_need, room);
        } else {
            touch_field(&first_word, field, fresh_need, room);
        }
        finished |= (uint64_t)(room == 0) << field;
    }
    progress->effect[0] = first_word;
    progress->used = used & ~finished;
    return true;
}

/* The usual order takes the started clue with the fewest cells left. A tie goes to the topmost
 * clue, which keeps the line of started clues straight. When fields are running out it goes to the
 * oldest instead, which finishes the side branches that have piled up. */
static int32_t nearest_to_finished(const msi_solver *solver, const msi_progress *progress) {
    bool crowded = (progress->used >> CROWDED) != 0;
    uint64_t best = UINT64_MAX;
    for (uint64_t rest = progress->used; rest; rest &= rest - 1) {
        unsigned field = (unsigned)msi_lowest_bit(rest);
        int32_t clue = progress->clues[field];
        uint64_t cells_left = (uint64_t)msi_direction_count(solver->notes[clue].clue.left);
        uint32_t tie_break = crowded ? progress->since[field] : (uint32_t)clue;
        /* One number that sorts by cells_left, then by tie_break, and ends in the field. */
        uint64_t rank = (cells_left << 32) | tie_break;
        best = MSI_MIN(best, rank * MSI_MOST_STARTED + field);
    }
    return progress->clues[best % MSI_MOST_STARTED];
}

static int32_t first_in_order(const msi_solver *solver, const msi_progress *progress) {
    const msi_order *order = progress->order;
    bool has_line = order->down != 0 || order->across != 0;
    int32_t best = 0;
    int64_t best_rank = INT64_MAX;
    for (uint64_t rest = progress->used; rest; rest &= rest - 1) {
        unsigned field = (unsigned)msi_lowest_bit(rest);
        int32_t clue = progress->clues[field];
        int64_t rank = progress->since[field];
        if (has_line) rank = msi_line_rank(&solver->position, order, clue);
        if (order->is_greedy)
            rank += (int64_t)msi_direction_count(solver->notes[clue].clue.left) << 32;
        if (rank < best_rank || (rank == best_rank && clue < best)) {
            best = clue;
            best_rank = rank;
        }
    }
    return best;
}

MSI_INLINE int32_t next_clue(const msi_solver *solver, const msi_progress *progress) {
    if (MSI_RARELY(progress->order)) return first_in_order(solver, progress);
    return nearest_to_finished(solver, progress);
}

bool msi_next_box(msi_solver *solver, msi_progress *progress) {
    bool is_finished = !solver->notes[progress->clue].clue.left;
    if (is_finished) progress->clue = next_clue(solver, progress);
    if (solver->position.geometry) {
        form_box_by_links(solver, progress->clue);
        return find_effect(solver, progress, false, 0);
    }
    uint64_t cells = form_box_in_frame(solver, progress->clue);
    return find_effect(solver, progress, true, cells);
}
