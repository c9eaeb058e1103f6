#include "position.h"

#include <stdlib.h>

bool msi_position_allocate(msi_position *position, ms_grid grid) {
    int32_t rows = grid.rows, cols = grid.cols;
    int32_t stride = grid.geometry ? cols : cols + 1; /* rows share a border column */
    int32_t origin = grid.geometry ? 1 : stride + 1, spots = origin + rows * stride + origin - 1;
    size_t cells = (size_t)(rows * cols);
    *position = (msi_position){
        .rows = rows,
        .cols = cols,
        .stride = stride,
        .spot_count = spots,
        .origin = origin,
        .geometry = grid.geometry,
        .offsets = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1}};
    position->spots =
        calloc(1, (size_t)spots * (sizeof(msi_spot) + 1) + 2 * cells * sizeof(int32_t));
    if (!position->spots) return false;
    position->decided = (int32_t *)(position->spots + spots);
    position->clues = position->decided + cells;
    position->stale = (uint8_t *)(position->clues + cells);
    return true;
}

void msi_position_restart(msi_position *position, int32_t unknown_count, int32_t mines) {
    position->decided_count = position->propagated = position->clue_count = 0;
    position->unknown_count = unknown_count;
    position->mines_left = mines;
    position->broken = false;
}

void msi_position_clear(msi_position *position, int32_t mines) {
    enum { ABOVE = 0x07, BELOW = 0xe0, LEFT = 0x29, RIGHT = 0x94 };
    int32_t rows = position->rows, cols = position->cols;
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(msi_spot));
    ms_grid grid = msi_position_grid(position);
    for (int32_t spot = 1; grid.geometry && spot < position->spot_count; spot++)
        if (!msi_is_hole(grid, spot - 1))
            position->spots[spot] =
                (msi_spot){MSI_UNKNOWN, (uint8_t)msi_directions(position, spot), 0, 0};
    for (int32_t row = 0; !grid.geometry && row < rows; row++) {
        msi_spot *line = position->spots + msi_spot_at(position, row, 0);
        uint8_t around = (uint8_t)~((row == 0 ? ABOVE : 0) | (row == rows - 1 ? BELOW : 0));
        for (int32_t col = 0; col < cols; col++) line[col] = (msi_spot){MSI_UNKNOWN, around, 0, 0};
        line[0].unknown &= (uint8_t)~LEFT;
        line[cols - 1].unknown &= (uint8_t)~RIGHT;
    }
    msi_position_restart(position, msi_playable(grid), mines);
}

/* Tells the neighbours that a spot was decided (change 1), or is unknown again (change -1). */
MSI_INLINE void announce(msi_position *position, int32_t spot, bool is_mine, int change) {
    if (position->geometry) {
        const uint32_t *link = msi_links(position->geometry, spot - 1);
        msi_spot *cells = position->spots + 1;
        for (int left = msi_link_counts(position->geometry)[spot - 1]; left--; link++) {
            msi_spot *other = cells + msi_linked_cell(*link);
            other->unknown ^= (uint8_t)(1 << *link % MS_MAX_NEIGHBORS);
            other->need = (int8_t)(other->need - is_mine * change);
        }
    } else {
        msi_spot *centre = position->spots + spot;
        ptrdiff_t stride = position->stride;
        ptrdiff_t step[8] = {-stride - 1, -stride,    -stride + 1, -1,
                             1,           stride - 1, stride,      stride + 1};
        for (unsigned d = 0; d < 8; d++) centre[step[d]].unknown ^= (uint8_t)(0x80 >> d);
        for (int d = 0; d < 8 && is_mine; d++) centre[step[d]].need -= (int8_t)change;
    }
    position->unknown_count -= change;
    position->mines_left -= is_mine ? change : 0;
}

void msi_decide(msi_position *position, int32_t spot, bool is_mine) {
    position->spots[spot].knowledge = is_mine ? MSI_KNOWN_MINE : MSI_KNOWN_SAFE;
    position->decided[position->decided_count++] = spot;
    announce(position, spot, is_mine, 1);
}

void msi_set_known_mine(msi_position *position, int32_t spot, bool is_known) {
    position->spots[spot].knowledge = is_known ? MSI_KNOWN_MINE : MSI_UNKNOWN;
    announce(position, spot, true, is_known ? 1 : -1);
}

void msi_take_back(msi_position *position, int32_t decided_count) {
    while (position->decided_count > decided_count) {
        int32_t spot = position->decided[--position->decided_count];
        announce(position, spot, position->spots[spot].knowledge == MSI_KNOWN_MINE, -1);
        position->spots[spot].knowledge = MSI_UNKNOWN;
    }
    position->propagated = MSI_MIN(position->propagated, decided_count);
    position->broken = false;
}

/* Returns whether the clue leaves anything undecided. */
MSI_INLINE bool apply_clue(msi_position *position, int32_t clue) {
    msi_spot spot = position->spots[clue];
    int room = msi_direction_count(spot.unknown);
    if (spot.need > 0 && spot.need < room) {
        position->stale[clue] = true;
        return true;
    }
    if (spot.need < 0 || spot.need > room) {
        position->broken = true;
        return false;
    }
    MSI_EACH_DIRECTION (d, spot.unknown)
        msi_decide(position, msi_neighbor(position, clue, d), spot.need > 0);
    return false;
}

void msi_toggle_clue(msi_position *position, int32_t clue) {
    MSI_EACH_DIRECTION (d, position->spots[clue].unknown)
        position->spots[msi_neighbor(position, clue, d)].clues ^= msi_back_bit(position, clue, d);
}

void msi_forget_clues(msi_position *position, const int32_t *clues, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        MSI_EACH_DIRECTION (d, msi_directions(position, clues[i]))
            position->spots[msi_neighbor(position, clues[i], d)].clues = 0;
}

MSI_INLINE void add_clue(msi_position *position, int32_t spot) {
    if (!apply_clue(position, spot)) return;
    position->clues[position->clue_count++] = spot;
    msi_toggle_clue(position, spot);
}

void msi_add_clues(msi_position *position, int32_t count) {
    for (int32_t i = 0; i < count; i++) add_clue(position, position->clues[i]);
    msi_propagate(position);
}

void msi_learn_number(msi_position *position, int32_t spot, int number) {
    position->spots[spot].knowledge = MSI_OPEN;
    position->spots[spot].need += (int8_t)number;
    add_clue(position, spot);
}

void msi_move_unknown_mine(msi_position *position, int32_t from, int32_t to) {
    msi_spot *spots = position->spots;
    MSI_EACH_DIRECTION (d, spots[from].clues) spots[msi_neighbor(position, from, d)].need--;
    MSI_EACH_DIRECTION (d, spots[to].clues) spots[msi_neighbor(position, to, d)].need++;
    MSI_EACH_DIRECTION (d, spots[from].clues) apply_clue(position, msi_neighbor(position, from, d));
    MSI_EACH_DIRECTION (d, spots[to].clues) apply_clue(position, msi_neighbor(position, to, d));
}

void msi_position_sketch(msi_position *position, int32_t unknown_count, int32_t mines) {
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(msi_spot));
    msi_position_restart(position, unknown_count, mines);
}

void msi_sketch_clue(msi_position *position, int32_t spot, unsigned unknown, int need) {
    position->spots[spot] = (msi_spot){MSI_OPEN, (uint8_t)unknown, 0, (int8_t)need};
    position->clues[position->clue_count++] = spot;
    msi_toggle_clue(position, spot);
}

void msi_forget_number(msi_position *position, int32_t spot, int number) {
    if (position->clue_count && position->clues[position->clue_count - 1] == spot) {
        position->clue_count--;
        MSI_EACH_DIRECTION (d, msi_directions(position, spot))
            position->spots[msi_neighbor(position, spot, d)].clues &=
                (uint8_t)~msi_back_bit(position, spot, d);
    }
    position->spots[spot].knowledge = MSI_KNOWN_SAFE;
    position->spots[spot].need -= (int8_t)number;
}

void msi_propagate(msi_position *position) {
    while (position->propagated < position->decided_count && !position->broken) {
        int32_t spot = position->decided[position->propagated++];
        MSI_EACH_DIRECTION (d, position->spots[spot].clues)
            apply_clue(position, msi_neighbor(position, spot, d));
    }
}

static int ascending(const void *one, const void *other) {
    return *(const int32_t *)one - *(const int32_t *)other;
}

void msi_sort_spots(int32_t *spots, int32_t count) {
    qsort(spots, (size_t)count, sizeof *spots, ascending);
}

bool msi_sort_clues(msi_position *position) {
    int32_t *clues = position->clues, kept = 0;
    bool unsorted = false;
    for (int32_t i = 0; i < position->clue_count; i++) {
        if (!position->spots[clues[i]].unknown) continue;
        unsorted |= kept && clues[kept - 1] > clues[i];
        clues[kept++] = clues[i];
    }
    position->clue_count = kept;
    if (unsorted) msi_sort_spots(clues, kept);
    return unsorted;
}
