#include "position.h"

#include <stdlib.h>

bool ms_position_allocate(ms_position *position, ms_grid grid) {
    int32_t rows = grid.rows, cols = grid.cols;
    int32_t stride = grid.geometry ? cols : cols + 1; /* rows share a border column */
    int32_t origin = grid.geometry ? 1 : stride + 1, spots = origin + rows * stride + origin - 1;
    size_t cells = (size_t)(rows * cols);
    *position = (ms_position){
        .rows = rows,
        .cols = cols,
        .stride = stride,
        .spot_count = spots,
        .origin = origin,
        .geometry = grid.geometry,
        .step = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1}};
    position->spots =
        calloc(1, (size_t)spots * (sizeof(ms_spot) + 1) + 2 * cells * sizeof(int32_t));
    if (!position->spots) return false;
    position->decided = (int32_t *)(position->spots + spots);
    position->clues = position->decided + cells;
    position->stale = (uint8_t *)(position->clues + cells);
    return true;
}

void ms_position_restart(ms_position *position, int32_t unknown_count, int32_t mines) {
    position->decided_count = position->propagated = position->clue_count = 0;
    position->unknown_count = unknown_count;
    position->mines_left = mines;
    position->broken = false;
}

void ms_position_clear(ms_position *position, int32_t mines) {
    enum { ABOVE = 0x07, BELOW = 0xe0, LEFT = 0x29, RIGHT = 0x94 };
    int32_t rows = position->rows, cols = position->cols;
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(ms_spot));
    ms_grid grid = ms_position_grid(position);
    for (int32_t spot = 1; grid.geometry && spot < position->spot_count; spot++)
        if (!ms_is_hole(grid, spot - 1))
            position->spots[spot] =
                (ms_spot){MS_UNKNOWN, (uint8_t)ms_directions(position, spot), 0, 0};
    for (int32_t row = 0; !grid.geometry && row < rows; row++) {
        ms_spot *line = position->spots + ms_spot_at(position, row, 0);
        uint8_t around = (uint8_t)~((row == 0 ? ABOVE : 0) | (row == rows - 1 ? BELOW : 0));
        for (int32_t col = 0; col < cols; col++) line[col] = (ms_spot){MS_UNKNOWN, around, 0, 0};
        line[0].unknown &= (uint8_t)~LEFT;
        line[cols - 1].unknown &= (uint8_t)~RIGHT;
    }
    ms_position_restart(position, ms_playable(grid), mines);
}

/* Tells the neighbours that a spot was decided (change 1), or is unknown again (change -1). */
MS_INLINE void announce(ms_position *position, int32_t spot, bool is_mine, int change) {
    if (position->geometry) {
        const uint32_t *link = ms_links(position->geometry, spot - 1);
        ms_spot *cells = position->spots + 1;
        for (int left = ms_link_counts(position->geometry)[spot - 1]; left--; link++) {
            ms_spot *other = cells + ms_linked_cell(*link);
            other->unknown ^= (uint8_t)(1 << *link % MS_MOST_NEIGHBORS);
            other->need = (int8_t)(other->need - is_mine * change);
        }
    } else {
        ms_spot *centre = position->spots + spot;
        ptrdiff_t stride = position->stride;
        ptrdiff_t step[8] = {-stride - 1, -stride,    -stride + 1, -1,
                             1,           stride - 1, stride,      stride + 1};
        for (unsigned d = 0; d < 8; d++) centre[step[d]].unknown ^= (uint8_t)(0x80 >> d);
        for (int d = 0; d < 8 && is_mine; d++) centre[step[d]].need -= (int8_t)change;
    }
    position->unknown_count -= change;
    position->mines_left -= is_mine ? change : 0;
}

void ms_decide(ms_position *position, int32_t spot, bool is_mine) {
    position->spots[spot].knowledge = is_mine ? MS_KNOWN_MINE : MS_KNOWN_SAFE;
    position->decided[position->decided_count++] = spot;
    announce(position, spot, is_mine, 1);
}

void ms_set_known_mine(ms_position *position, int32_t spot, bool is_known) {
    position->spots[spot].knowledge = is_known ? MS_KNOWN_MINE : MS_UNKNOWN;
    announce(position, spot, true, is_known ? 1 : -1);
}

void ms_take_back(ms_position *position, int32_t decided_count) {
    while (position->decided_count > decided_count) {
        int32_t spot = position->decided[--position->decided_count];
        announce(position, spot, position->spots[spot].knowledge == MS_KNOWN_MINE, -1);
        position->spots[spot].knowledge = MS_UNKNOWN;
    }
    position->propagated = MS_MIN(position->propagated, decided_count);
    position->broken = false;
}

/* Returns whether the clue leaves anything undecided. */
MS_INLINE bool apply_clue(ms_position *position, int32_t clue) {
    ms_spot spot = position->spots[clue];
    int room = ms_direction_count(spot.unknown);
    if (spot.need > 0 && spot.need < room) {
        position->stale[clue] = true;
        return true;
    }
    if (spot.need < 0 || spot.need > room) {
        position->broken = true;
        return false;
    }
    MS_EACH_DIRECTION (d, spot.unknown)
        ms_decide(position, ms_next(position, clue, d), spot.need > 0);
    return false;
}

void ms_toggle_clue(ms_position *position, int32_t clue) {
    MS_EACH_DIRECTION (d, position->spots[clue].unknown)
        position->spots[ms_next(position, clue, d)].clues ^= ms_back_bit(position, clue, d);
}

void ms_forget_clues(ms_position *position, const int32_t *clues, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        MS_EACH_DIRECTION (d, ms_directions(position, clues[i]))
            position->spots[ms_next(position, clues[i], d)].clues = 0;
}

MS_INLINE void add_clue(ms_position *position, int32_t spot) {
    if (!apply_clue(position, spot)) return;
    position->clues[position->clue_count++] = spot;
    ms_toggle_clue(position, spot);
}

void ms_add_clues(ms_position *position, int32_t count) {
    for (int32_t i = 0; i < count; i++) add_clue(position, position->clues[i]);
    ms_propagate(position);
}

void ms_open(ms_position *position, int32_t spot, int number) {
    position->spots[spot].knowledge = MS_OPEN;
    position->spots[spot].need += (int8_t)number;
    add_clue(position, spot);
}

void ms_move_unknown_mine(ms_position *position, int32_t from, int32_t to) {
    ms_spot *spots = position->spots;
    MS_EACH_DIRECTION (d, spots[from].clues) spots[ms_next(position, from, d)].need--;
    MS_EACH_DIRECTION (d, spots[to].clues) spots[ms_next(position, to, d)].need++;
    MS_EACH_DIRECTION (d, spots[from].clues) apply_clue(position, ms_next(position, from, d));
    MS_EACH_DIRECTION (d, spots[to].clues) apply_clue(position, ms_next(position, to, d));
}

void ms_position_sketch(ms_position *position, int32_t unknown_count, int32_t mines) {
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(ms_spot));
    ms_position_restart(position, unknown_count, mines);
}

void ms_sketch_clue(ms_position *position, int32_t spot, unsigned unknown, int need) {
    position->spots[spot] = (ms_spot){MS_OPEN, (uint8_t)unknown, 0, (int8_t)need};
    position->clues[position->clue_count++] = spot;
    ms_toggle_clue(position, spot);
}

void ms_close(ms_position *position, int32_t spot, int number) {
    if (position->clue_count && position->clues[position->clue_count - 1] == spot) {
        position->clue_count--;
        MS_EACH_DIRECTION (d, ms_directions(position, spot))
            position->spots[ms_next(position, spot, d)].clues &=
                (uint8_t)~ms_back_bit(position, spot, d);
    }
    position->spots[spot].knowledge = MS_KNOWN_SAFE;
    position->spots[spot].need -= (int8_t)number;
}

void ms_propagate(ms_position *position) {
    while (position->propagated < position->decided_count && !position->broken) {
        int32_t spot = position->decided[position->propagated++];
        MS_EACH_DIRECTION (d, position->spots[spot].clues)
            apply_clue(position, ms_next(position, spot, d));
    }
}

static int ascending(const void *one, const void *other) {
    return *(const int32_t *)one - *(const int32_t *)other;
}

void ms_sort_spots(int32_t *spots, int32_t count) {
    qsort(spots, (size_t)count, sizeof *spots, ascending);
}

bool ms_sort_clues(ms_position *position) {
    int32_t *clues = position->clues, kept = 0;
    bool unsorted = false;
    for (int32_t i = 0; i < position->clue_count; i++) {
        if (!position->spots[clues[i]].unknown) continue;
        unsorted |= kept && clues[kept - 1] > clues[i];
        clues[kept++] = clues[i];
    }
    position->clue_count = kept;
    if (unsorted) ms_sort_spots(clues, kept);
    return unsorted;
}
