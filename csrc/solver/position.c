#include "position.h"

#include <stdlib.h>

bool ms_position_allocate(ms_position *position, int32_t rows, int32_t cols) {
    int32_t stride = cols + 1, spots = (rows + 2) * stride + 1; /* rows share a border column */
    size_t cells = (size_t)(rows * cols);
    *position = (ms_position){
        .rows = rows,
        .cols = cols,
        .stride = stride,
        .spot_count = spots,
        .step = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1}};
    position->spots =
        calloc(1, (size_t)spots * (sizeof(ms_spot) + sizeof(bool)) + 2 * cells * sizeof(int32_t));
    if (!position->spots) return false;
    position->decided = (int32_t *)(position->spots + spots);
    position->clues = position->decided + cells;
    position->stale = (bool *)(position->clues + cells);
    return true;
}

void ms_position_clear(ms_position *position, int32_t mines) {
    enum { ABOVE = 0x07, BELOW = 0xe0, LEFT = 0x29, RIGHT = 0x94 };
    int32_t rows = position->rows, cols = position->cols;
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(ms_spot));
    for (int32_t row = 0; row < rows; row++) {
        ms_spot *line = position->spots + ms_spot_at(position, row, 0);
        uint8_t around = (uint8_t)~((row == 0 ? ABOVE : 0) | (row == rows - 1 ? BELOW : 0));
        for (int32_t col = 0; col < cols; col++) line[col] = (ms_spot){MS_UNKNOWN, around, 0, 0};
        line[0].unknown &= (uint8_t)~LEFT;
        line[cols - 1].unknown &= (uint8_t)~RIGHT;
    }
    position->decided_count = position->propagated = position->clue_count = 0;
    position->unknown_count = rows * cols;
    position->mines_left = mines;
    position->broken = false;
}

/* Tells the neighbours that a spot was decided (change 1), or is unknown again (change -1). */
MS_INLINE void announce(ms_position *position, int32_t spot, bool is_mine, int change) {
    ms_spot *centre = position->spots + spot;
    ptrdiff_t stride = position->stride;
    ptrdiff_t step[8] = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1};
    for (unsigned d = 0; d < 8; d++) centre[step[d]].unknown ^= ms_opposite_bit(d);
    for (int d = 0; d < 8 && is_mine; d++) centre[step[d]].need -= (int8_t)change;
    position->unknown_count -= change;
    position->mines_left -= is_mine ? change : 0;
}

void ms_decide(ms_position *position, int32_t spot, bool is_mine) {
    position->spots[spot].knowledge = is_mine ? MS_KNOWN_MINE : MS_KNOWN_SAFE;
    position->decided[position->decided_count++] = spot;
    announce(position, spot, is_mine, 1);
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
    if (spot.need > 0 && spot.need < room) return position->stale[clue] = true;
    if (spot.need < 0 || spot.need > room) {
        position->broken = true;
        return false;
    }
    MS_EACH_DIRECTION (d, spot.unknown)
        ms_decide(position, clue + position->step[d], spot.need > 0);
    return false;
}

static void toggle_clue(ms_position *position, int32_t clue) {
    MS_EACH_DIRECTION (d, position->spots[clue].unknown)
        position->spots[clue + position->step[d]].clues ^= ms_opposite_bit(d);
}

void ms_open(ms_position *position, int32_t spot, int number) {
    position->spots[spot].knowledge = MS_OPEN;
    position->spots[spot].need += (int8_t)number;
    if (!apply_clue(position, spot)) return;
    position->clues[position->clue_count++] = spot;
    toggle_clue(position, spot);
}

void ms_close(ms_position *position, int32_t spot, int number) {
    if (position->clue_count && position->clues[position->clue_count - 1] == spot) {
        position->clue_count--;
        for (unsigned d = 0; d < 8; d++)
            position->spots[spot + position->step[d]].clues &= (uint8_t)~ms_opposite_bit(d);
    }
    position->spots[spot].knowledge = MS_KNOWN_SAFE;
    position->spots[spot].need -= (int8_t)number;
}

void ms_propagate(ms_position *position) {
    while (position->propagated < position->decided_count && !position->broken) {
        int32_t spot = position->decided[position->propagated++];
        MS_EACH_DIRECTION (d, position->spots[spot].clues)
            apply_clue(position, spot + position->step[d]);
    }
}

bool ms_position_read(ms_position *position, const uint8_t *view, int32_t mines) {
    ms_position_clear(position, mines);
    /* Each byte is read once, since the caller could be changing it. Until the second pass, the
     * list of clues holds the codes of the decided spots. */
    int32_t *codes = position->clues;
    for (int32_t row = 0; row < position->rows; row++) {
        for (int32_t col = 0; col < position->cols; col++) {
            uint8_t code = *(const volatile uint8_t *)view++;
            if (code > MS_FLAG) return false;
            if (code > MS_MINE) continue;
            codes[position->decided_count] = code;
            ms_decide(position, ms_spot_at(position, row, col), code == MS_MINE);
        }
    }
    int32_t shown = position->propagated = position->decided_count;
    for (int32_t i = 0; i < shown; i++)
        if (codes[i] != MS_MINE) ms_open(position, position->decided[i], codes[i]);
    ms_propagate(position);
    return true;
}

static void decide_frame(ms_position *position, int32_t centre, uint64_t frame, bool is_mine) {
    for (; frame; frame &= frame - 1) {
        int bit = ms_lowest_bit(frame);
        int down = bit / MS_FRAME_SIDE - MS_FRAME_MARGIN,
            right = bit % MS_FRAME_SIDE - MS_FRAME_MARGIN;
        ms_decide(position, centre + down * position->stride + right, is_mine);
    }
}

/* If one clue needs as many more mines than another as it has cells of its own, those are all
 * mines, and the other's own cells are all safe. */
static bool compare_with_others(ms_position *position, int32_t clue) {
    ms_spot ours = position->spots[clue];
    uint64_t our_cells = ms_frame(ours.unknown, 0), compared = MS_BIT(MS_FRAME_CENTRE);
    MS_EACH_DIRECTION (out, ours.unknown) {
        int32_t shared = clue + position->step[out];
        MS_EACH_DIRECTION (on, position->spots[shared].clues) {
            int offset = ms_frame_step(out) + ms_frame_step(on);
            if (compared & MS_BIT(MS_FRAME_CENTRE + offset)) continue;
            compared |= MS_BIT(MS_FRAME_CENTRE + offset);
            ms_spot theirs = position->spots[shared + position->step[on]];
            uint64_t their_cells = ms_frame(theirs.unknown, offset);
            int both = ms_bit_count(our_cells & their_cells), excess = ours.need - theirs.need;
            bool ours_full = excess == ms_direction_count(ours.unknown) - both;
            bool theirs_full = -excess == ms_direction_count(theirs.unknown) - both;
            if (our_cells == their_cells || !(ours_full || theirs_full)) continue;
            decide_frame(position, clue, our_cells & ~their_cells, ours_full);
            decide_frame(position, clue, their_cells & ~our_cells, !ours_full);
            return true;
        }
    }
    return false;
}

bool ms_compare_clues(ms_position *position) {
    int32_t kept = 0, decided_before = position->decided_count;
    for (int32_t i = 0; i < position->clue_count; i++) {
        int32_t clue = position->clues[i];
        if (!position->spots[clue].unknown) continue;
        position->clues[kept++] = clue;
        if (!position->stale[clue] || position->broken) continue;
        position->stale[clue] = compare_with_others(position, clue);
        ms_propagate(position);
    }
    position->clue_count = kept;
    return position->decided_count > decided_before;
}
