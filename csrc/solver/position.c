#include "position.h"

#include <stdlib.h>

bool ms_position_allocate(ms_position *position, ms_grid grid) {
    int32_t rows = grid.rows, cols = grid.cols;
    int32_t stride = cols + 1, spots = (rows + 2) * stride + 1; /* rows share a border column */
    size_t cells = (size_t)(rows * cols);
    *position = (ms_position){
        .rows = rows,
        .cols = cols,
        .stride = stride,
        .spot_count = spots,
        .step = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1}};
    position->spots =
        calloc(1, (size_t)spots * (sizeof(ms_spot) + 1) + 2 * cells * sizeof(int32_t));
    if (!position->spots) return false;
    position->decided = (int32_t *)(position->spots + spots);
    position->clues = position->decided + cells;
    position->stale = (uint8_t *)(position->clues + cells);
    return true;
}

static void start_afresh(ms_position *position, int32_t unknown_count, int32_t mines) {
    position->decided_count = position->propagated = position->clue_count = 0;
    position->unknown_count = unknown_count;
    position->mines_left = mines;
    position->broken = false;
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
    start_afresh(position, rows * cols, mines);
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
    if (spot.need > 0 && spot.need < room) {
        position->stale[clue] = true;
        return true;
    }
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

MS_INLINE void add_clue(ms_position *position, int32_t spot) {
    if (!apply_clue(position, spot)) return;
    position->clues[position->clue_count++] = spot;
    toggle_clue(position, spot);
}

void ms_open(ms_position *position, int32_t spot, int number) {
    position->spots[spot].knowledge = MS_OPEN;
    position->spots[spot].need += (int8_t)number;
    add_clue(position, spot);
}

void ms_position_sketch(ms_position *position, int32_t unknown_count, int32_t mines) {
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(ms_spot));
    start_afresh(position, unknown_count, mines);
}

void ms_sketch_clue(ms_position *position, int32_t spot, unsigned unknown, int need) {
    position->spots[spot] = (ms_spot){MS_OPEN, (uint8_t)unknown, 0, (int8_t)need};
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

/* Copies the view between borders of 0, each byte once, since the caller could be changing it. */
static bool frame_view(const ms_position *position, const uint8_t *view, uint8_t *codes) {
    size_t cols = (size_t)position->cols;
    memset(codes, 0, (size_t)position->spot_count);
    for (int32_t row = 0; row < position->rows; row++)
        memcpy(codes + ms_spot_at(position, row, 0), view + (size_t)row * cols, cols);
    uint8_t highest = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        highest = MS_MAX(highest, codes[spot]);
    return highest <= MS_FLAG;
}

/* A loop without branches, which compilers turn into vector code. Spots on the border come out as
 * open zeros. */
static void survey_spots(const uint8_t *MS_RESTRICT codes, ptrdiff_t stride, ptrdiff_t count,
                         ms_spot *MS_RESTRICT spots) {
    ptrdiff_t step[8] = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1};
    for (ptrdiff_t i = 0; i < count; i++) {
        uint8_t code = codes[i], unknown = 0, mines = 0;
        for (int d = 0; d < 8; d++) {
            unknown |= codes[i + step[d]] > MS_MINE ? (uint8_t)(1 << d) : 0;
            mines = (uint8_t)(mines + (codes[i + step[d]] == MS_MINE));
        }
        spots[i].knowledge = code > MS_MINE    ? MS_UNKNOWN
                             : code == MS_MINE ? MS_KNOWN_MINE
                                               : MS_OPEN;
        spots[i].unknown = unknown;
        spots[i].clues = 0;
        spots[i].need = (int8_t)((code < MS_MINE ? code : 0) - mines);
    }
}

bool ms_position_read(ms_position *position, const uint8_t *view, int32_t mines) {
    uint8_t *codes = position->stale; /* which means nothing until a spot becomes a clue */
    if (!frame_view(position, view, codes)) return false;
    int32_t first = ms_spot_at(position, 0, 0),
            end = ms_spot_at(position, position->rows - 1, position->cols);
    ms_spot *spots = position->spots;
    survey_spots(codes + first, position->stride, end - first, spots + first);
    for (int32_t spot = first + position->cols; spot < end; spot += position->stride)
        spots[spot].knowledge = MS_OUTSIDE;
    int32_t hidden = 0, shown_mines = 0;
    for (int32_t spot = first; spot < end; spot++) {
        ms_spot known = spots[spot];
        hidden += known.knowledge == MS_UNKNOWN;
        shown_mines += known.knowledge == MS_KNOWN_MINE;
        codes[spot] = (known.knowledge == MS_OPEN) & ((known.unknown | (uint8_t)known.need) != 0);
    }
    start_afresh(position, hidden, mines - shown_mines);
    /* All the clues are listed before any decides a cell. */
    int32_t *listed = position->clues, count = 0;
    for (int32_t spot = first; spot < end; spot += 64)
        for (uint64_t bits = ms_match(codes + spot, end - spot, true); bits; bits &= bits - 1)
            listed[count++] = spot + ms_lowest_bit(bits);
    for (int32_t i = 0; i < count; i++) add_clue(position, listed[i]);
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

static int ascending(const void *one, const void *other) {
    return *(const int32_t *)one - *(const int32_t *)other;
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
    if (unsorted) qsort(clues, (size_t)kept, sizeof *clues, ascending);
    return unsorted;
}
