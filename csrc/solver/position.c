/* Keeps a position's masks, needs and lists in agreement as cells are decided and taken back. */
#include "position.h"

#include "sheet.h"

#include <stdlib.h>

bool msi_position_allocate(msi_position *position, ms_grid grid) {
    int32_t stride = grid.geometry ? grid.cols : grid.cols + 1; /* rows share a border column */
    int32_t origin = grid.geometry ? 1 : stride + 1;
    int32_t bottom_border = origin - 1;
    int32_t spot_count = origin + grid.rows * stride + bottom_border;
    *position = (msi_position){
        .rows = grid.rows,
        .cols = grid.cols,
        .stride = stride,
        .spot_count = spot_count,
        .origin = origin,
        .geometry = grid.geometry,
        .offsets = MSI_DIRECTION_OFFSETS(stride),
    };

    /* One block holds spots, decided, clues, and stale with the sheet. Reading a view writes whole
     * vectors of spots, so they are padded. */
    size_t cells = (size_t)(grid.rows * grid.cols);
    size_t padded_spots = (size_t)spot_count + MSI_SHEET_VECTOR;
    size_t spot_bytes = padded_spots * sizeof *position->spots;
    size_t list_bytes = cells * (sizeof *position->decided + sizeof *position->clues);
    size_t stale_bytes = (size_t)spot_count * sizeof *position->stale;
    size_t last_bytes = MSI_MAX(stale_bytes, msi_sheet_bytes(position));
    position->spots = calloc(1, spot_bytes + list_bytes + last_bytes);
    if (!position->spots) return false;
    position->decided = (int32_t *)(position->spots + padded_spots);
    position->clues = position->decided + cells;
    position->stale = (uint8_t *)(position->clues + cells);
    return true;
}

void msi_position_restart(msi_position *position, int32_t unknown_count, int32_t mines) {
    position->decided_count = 0;
    position->propagated = 0;
    position->clue_count = 0;
    position->unknown_count = unknown_count;
    position->has_total = mines != MS_NO_TOTAL;
    position->mines_left = position->has_total ? mines : 0;
    position->broken = false;
}

static void make_linked_cells_unknown(msi_position *position) {
    ms_grid grid = msi_position_grid(position);
    for (int32_t spot = 1; spot < position->spot_count; spot++) {
        if (msi_is_hole(grid, spot - 1)) continue;
        uint8_t around = (uint8_t)msi_directions(position, spot);
        position->spots[spot] = (msi_spot){.knowledge = MSI_UNKNOWN, .unknown = around};
    }
}

static void make_classic_cells_unknown(msi_position *position) {
    int32_t rows = position->rows, cols = position->cols;
    for (int32_t row = 0; row < rows; row++) {
        uint8_t around = MSI_ALL_DIRECTIONS;
        if (row == 0) around &= (uint8_t)~MSI_DIRECTIONS_ABOVE;
        if (row == rows - 1) around &= (uint8_t)~MSI_DIRECTIONS_BELOW;
        msi_spot *line = position->spots + msi_spot_at(position, row, 0);
        for (int32_t col = 0; col < cols; col++)
            line[col] = (msi_spot){.knowledge = MSI_UNKNOWN, .unknown = around};
        line[0].unknown &= (uint8_t)~MSI_DIRECTIONS_LEFT;
        line[cols - 1].unknown &= (uint8_t)~MSI_DIRECTIONS_RIGHT;
    }
}

void msi_position_clear(msi_position *position, int32_t mines) {
    memset(position->spots, 0, (size_t)position->spot_count * sizeof(msi_spot));
    if (position->geometry)
        make_linked_cells_unknown(position);
    else
        make_classic_cells_unknown(position);
    msi_position_restart(position, msi_playable(msi_position_grid(position)), mines);
}

enum { DECIDED = 1, TAKEN_BACK = -1 };

/* Updates the neighbours and the totals for a spot whose `change` is DECIDED or TAKEN_BACK. */
MSI_INLINE void announce(msi_position *position, int32_t spot, bool is_mine, int change) {
    int mines_found = is_mine * change;
    if (position->geometry) {
        const uint32_t *link = msi_links(position->geometry, spot - 1);
        const uint32_t *end = link + msi_link_counts(position->geometry)[spot - 1];
        msi_spot *cells = position->spots + 1;
        for (; link != end; link++) {
            msi_spot *neighbor = cells + msi_linked_cell(*link);
            neighbor->unknown ^= msi_back_bit_of_link(*link);
            neighbor->need = (int8_t)(neighbor->need - mines_found);
        }
    } else {
        msi_spot *centre = position->spots + spot;
        ptrdiff_t stride = position->stride;
        ptrdiff_t offsets[MS_MAX_NEIGHBORS] = MSI_DIRECTION_OFFSETS(stride);
        for (unsigned d = 0; d < MS_MAX_NEIGHBORS; d++)
            centre[offsets[d]].unknown ^= msi_opposite_bit(d);
        if (is_mine)
            for (int d = 0; d < MS_MAX_NEIGHBORS; d++) centre[offsets[d]].need -= (int8_t)change;
    }
    position->unknown_count -= change;
    position->mines_left -= mines_found;
}

void msi_decide(msi_position *position, int32_t spot, bool is_mine) {
    position->spots[spot].knowledge = is_mine ? MSI_KNOWN_MINE : MSI_KNOWN_SAFE;
    position->decided[position->decided_count++] = spot;
    announce(position, spot, is_mine, DECIDED);
}

void msi_set_known_mine(msi_position *position, int32_t spot, bool is_known) {
    position->spots[spot].knowledge = is_known ? MSI_KNOWN_MINE : MSI_UNKNOWN;
    announce(position, spot, true, is_known ? DECIDED : TAKEN_BACK);
}

void msi_take_back(msi_position *position, int32_t decided_count) {
    while (position->decided_count > decided_count) {
        int32_t spot = position->decided[--position->decided_count];
        bool was_mine = position->spots[spot].knowledge == MSI_KNOWN_MINE;
        announce(position, spot, was_mine, TAKEN_BACK);
        position->spots[spot].knowledge = MSI_UNKNOWN;
    }
    position->propagated = MSI_MIN(position->propagated, decided_count);
    position->broken = false;
}

/* Decides a clue's unknown neighbours if it needs none of them or all of them as mines. Returns
 * true if it needs only some, so that they stay unknown. */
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
    bool all_mines = spot.need > 0;
    MSI_EACH_DIRECTION (d, spot.unknown)
        msi_decide(position, msi_neighbor(position, clue, d), all_mines);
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

/* Lists an open spot as a clue, unless its number settles all its neighbours at once. */
MSI_INLINE void add_clue(msi_position *position, int32_t spot) {
    bool has_unknown_cells = apply_clue(position, spot);
    if (!has_unknown_cells) return;
    position->clues[position->clue_count++] = spot;
    msi_toggle_clue(position, spot);
}

void msi_add_clues(msi_position *position, int32_t count) {
    /* The list is rewritten in place, which is safe because it never grows past entry i. */
    for (int32_t i = 0; i < count; i++) add_clue(position, position->clues[i]);
    msi_propagate(position);
}

void msi_learn_number(msi_position *position, int32_t spot, int number) {
    if (number == MS_SAFE) return;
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
    position->spots[spot] =
        (msi_spot){.knowledge = MSI_OPEN, .unknown = (uint8_t)unknown, .need = (int8_t)need};
    position->clues[position->clue_count++] = spot;
    msi_toggle_clue(position, spot);
}

void msi_forget_number(msi_position *position, int32_t spot, int number) {
    bool became_clue = position->clue_count && position->clues[position->clue_count - 1] == spot;
    if (became_clue) {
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
    int32_t *clues = position->clues;
    int32_t kept = 0;
    bool unsorted = false;
    for (int32_t i = 0; i < position->clue_count; i++) {
        if (!position->spots[clues[i]].unknown) continue;
        if (kept > 0 && clues[kept - 1] > clues[i]) unsorted = true;
        clues[kept++] = clues[i];
    }
    position->clue_count = kept;
    if (unsorted) msi_sort_spots(clues, kept);
    return unsorted;
}
