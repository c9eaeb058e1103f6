/* Reads a view into a position. The view is copied first, each byte once, because the caller could
 * be changing it meanwhile. */
#include "../base/codes.h"
#include "position.h"

enum { SPOTS_PER_WORD = 64 };

MSI_INLINE uint8_t knowledge_of(uint8_t code) {
    if (msi_is_closed(code)) return MSI_UNKNOWN;
    return code == MS_MINE ? MSI_KNOWN_MINE : MSI_OPEN;
}

MSI_INLINE int8_t need_of(uint8_t code, uint8_t mines_around) {
    uint8_t number = msi_is_number(code) ? code : 0;
    return (int8_t)(number - mines_around);
}

/* Gives each spot its code, with 0 on the border. Returns whether all the codes are valid. */
static bool copy_with_border(const msi_position *position, const uint8_t *view, uint8_t *codes) {
    size_t cols = (size_t)position->cols;
    memset(codes, 0, (size_t)position->spot_count);
    for (int32_t row = 0; row < position->rows; row++)
        memcpy(codes + msi_spot_at(position, row, 0), view + (size_t)row * cols, cols);
    uint8_t any_invalid = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        any_invalid |= !msi_is_view_code(codes[spot]);
    return !any_invalid;
}

/* Fills in `count` spots from their codes. The loop has no branches, so compilers turn it into
 * vector code. Spots on the border come out as open zeros. */
static void fill_spots(const uint8_t *MSI_RESTRICT codes, ptrdiff_t stride, ptrdiff_t count,
                       msi_spot *MSI_RESTRICT spots) {
    ptrdiff_t offsets[MS_MAX_NEIGHBORS] = MSI_DIRECTION_OFFSETS(stride);
    for (ptrdiff_t i = 0; i < count; i++) {
        uint8_t unknown = 0, mines = 0;
        for (int d = 0; d < MS_MAX_NEIGHBORS; d++) {
            uint8_t neighbor = codes[i + offsets[d]];
            unknown |= msi_is_closed(neighbor) ? (uint8_t)(1 << d) : 0;
            mines = (uint8_t)(mines + (neighbor == MS_MINE));
        }
        spots[i].knowledge = knowledge_of(codes[i]);
        spots[i].unknown = unknown;
        spots[i].clues = 0;
        spots[i].need = need_of(codes[i], mines);
    }
}

/* Fills in a geometry's spots as if they had no neighbours, again without branches. Returns whether
 * all the codes are valid, with MS_VOID at the holes and nowhere else. */
static bool fill_own_codes(const uint8_t *MSI_RESTRICT codes, const uint8_t *MSI_RESTRICT blank,
                           int32_t count, msi_spot *MSI_RESTRICT cells) {
    uint8_t any_invalid = 0;
    for (int32_t i = 0; i < count; i++) {
        uint8_t code = codes[i];
        uint8_t is_hole = blank[i] == MS_VOID;
        uint8_t is_void = code == MS_VOID;
        uint8_t is_known_code = is_void | msi_is_view_code(code);
        any_invalid |= (uint8_t)((is_hole != is_void) | !is_known_code);
        uint8_t knowledge = knowledge_of(code);
        cells[i].knowledge = is_hole ? MSI_OUTSIDE : knowledge;
        cells[i].unknown = 0;
        cells[i].clues = 0;
        cells[i].need = need_of(code, 0);
    }
    return !any_invalid;
}

/* The spot after that of the last cell. */
static int32_t end_of_cells(const msi_position *position) {
    return msi_spot_at(position, position->rows - 1, position->cols);
}

/* This and read_linked fill in the spots, and return whether all the codes are valid. `codes` is
 * scratch, with a byte for each spot. */
static bool read_classic(msi_position *position, const uint8_t *view, uint8_t *codes) {
    if (!copy_with_border(position, view, codes)) return false;
    int32_t first = position->origin;
    int32_t end = end_of_cells(position);
    fill_spots(codes + first, position->stride, end - first, position->spots + first);
    for (int32_t border = first + position->cols; border < end; border += position->stride)
        position->spots[border].knowledge = MSI_OUTSIDE;
    return true;
}

static bool read_linked(msi_position *position, const uint8_t *view, uint8_t *codes) {
    const ms_geometry *geometry = position->geometry;
    const uint8_t *link_counts = msi_link_counts(geometry);
    int32_t cell_count = position->rows * position->cols;
    msi_spot *cells = position->spots + 1;
    memcpy(codes, view, (size_t)cell_count);
    if (!fill_own_codes(codes, msi_blank_view(geometry), cell_count, cells)) return false;
    for (int32_t cell = 0; cell < cell_count; cell++) {
        /* The last direction goes in first, so that each ends up at its own bit. */
        unsigned unknown = 0;
        int mines = 0;
        for (int d = link_counts[cell]; d-- > 0;) {
            uint8_t neighbor = cells[msi_linked_cell(msi_links(geometry, cell)[d])].knowledge;
            unknown = 2 * unknown + (neighbor == MSI_UNKNOWN);
            mines += neighbor == MSI_KNOWN_MINE;
        }
        cells[cell].unknown = (uint8_t)unknown;
        cells[cell].need = (int8_t)(cells[cell].need - mines);
    }
    return true;
}

/* Writes the spots whose mark is 1 to `listed`, and returns how many there are. */
static int32_t list_marked(const uint8_t *marks, int32_t first, int32_t end, int32_t *listed) {
    int32_t count = 0;
    for (int32_t spot = first; spot < end; spot += SPOTS_PER_WORD) {
        uint64_t marked = msi_match(marks + spot, end - spot, 1);
        for (; marked; marked &= marked - 1) listed[count++] = spot + msi_lowest_bit(marked);
    }
    return count;
}

int32_t msi_position_scan(msi_position *position, const uint8_t *view, int32_t mines) {
    /* A spot's entry in `stale` means nothing until it becomes a clue, so the array is free. */
    uint8_t *scratch = position->stale;
    bool is_valid = position->geometry ? read_linked(position, view, scratch)
                                       : read_classic(position, view, scratch);
    if (!is_valid) return -1;

    const msi_spot *spots = position->spots;
    int32_t first = position->origin;
    int32_t end = end_of_cells(position);
    int32_t unknown_count = 0, shown_mines = 0;
    for (int32_t spot = first; spot < end; spot++) {
        msi_spot known = spots[spot];
        unknown_count += known.knowledge == MSI_UNKNOWN;
        shown_mines += known.knowledge == MSI_KNOWN_MINE;
        /* Bitwise operators keep branches out of this loop. */
        bool is_open = known.knowledge == MSI_OPEN;
        bool is_unsettled = (known.unknown | (uint8_t)known.need) != 0;
        scratch[spot] = is_open & is_unsettled;
    }
    msi_position_restart(position, unknown_count, mines - shown_mines);
    return list_marked(scratch, first, end, position->clues);
}

bool msi_position_read(msi_position *position, const uint8_t *view, int32_t mines) {
    int32_t count = msi_position_scan(position, view, mines);
    if (count < 0) return false;
    msi_add_clues(position, count);
    return true;
}
