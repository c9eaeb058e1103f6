/* A view as a position. */
#include "position.h"

/* Copies the view between borders of 0, each byte once, since the caller could be changing it. */
static bool frame_view(const msi_position *position, const uint8_t *view, uint8_t *codes) {
    size_t cols = (size_t)position->cols;
    memset(codes, 0, (size_t)position->spot_count);
    for (int32_t row = 0; row < position->rows; row++)
        memcpy(codes + msi_spot_at(position, row, 0), view + (size_t)row * cols, cols);
    uint8_t highest = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        highest = MSI_MAX(highest, codes[spot]);
    return highest <= MS_FLAG;
}

MSI_INLINE uint8_t knowledge_of(uint8_t code) {
    return code > MS_MINE ? MSI_UNKNOWN : code == MS_MINE ? MSI_KNOWN_MINE : MSI_OPEN;
}

/* A loop without branches, which compilers turn into vector code. Spots on the border come out as
 * open zeros. */
static void survey_spots(const uint8_t *MSI_RESTRICT codes, ptrdiff_t stride, ptrdiff_t count,
                         msi_spot *MSI_RESTRICT spots) {
    ptrdiff_t step[8] = {-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1};
    for (ptrdiff_t i = 0; i < count; i++) {
        uint8_t code = codes[i], unknown = 0, mines = 0;
        for (int d = 0; d < 8; d++) {
            unknown |= codes[i + step[d]] > MS_MINE ? (uint8_t)(1 << d) : 0;
            mines = (uint8_t)(mines + (codes[i + step[d]] == MS_MINE));
        }
        spots[i].knowledge = knowledge_of(code);
        spots[i].unknown = unknown;
        spots[i].clues = 0;
        spots[i].need = (int8_t)((code < MS_MINE ? code : 0) - mines);
    }
}

static bool survey_classic(msi_position *position, const uint8_t *view, uint8_t *codes,
                           int32_t first, int32_t end) {
    if (!frame_view(position, view, codes)) return false;
    survey_spots(codes + first, position->stride, end - first, position->spots + first);
    for (int32_t spot = first + position->cols; spot < end; spot += position->stride)
        position->spots[spot].knowledge = MSI_OUTSIDE;
    return true;
}

static bool survey_linked(msi_position *position, const uint8_t *view, uint8_t *codes) {
    const ms_geometry *geometry = position->geometry;
    const uint8_t *counts = msi_link_counts(geometry), *blank = msi_blank_view(geometry);
    int32_t cells = position->rows * position->cols;
    memcpy(codes, view, (size_t)cells);
    for (int32_t cell = 0; cell < cells; cell++) {
        uint8_t code = codes[cell];
        if (blank[cell] == MS_VOID ? code != MS_VOID : code > MS_FLAG) return false;
        unsigned unknown = 0, mines = 0;
        for (int d = counts[cell]; d-- > 0;) {
            uint8_t other = codes[msi_linked_cell(msi_links(geometry, cell)[d])];
            unknown = 2 * unknown + (other > MS_MINE);
            mines += other == MS_MINE;
        }
        uint8_t knowledge = code == MS_VOID ? MSI_OUTSIDE : knowledge_of(code);
        position->spots[cell + 1] = (msi_spot){knowledge, (uint8_t)unknown, 0,
                                               (int8_t)((code < MS_MINE ? code : 0) - (int)mines)};
    }
    return true;
}

int32_t msi_position_scan(msi_position *position, const uint8_t *view, int32_t mines) {
    uint8_t *codes = position->stale; /* which means nothing until a spot becomes a clue */
    int32_t first = position->origin,
            end = msi_spot_at(position, position->rows - 1, position->cols);
    if (!(position->geometry ? survey_linked(position, view, codes)
                             : survey_classic(position, view, codes, first, end)))
        return -1;
    const msi_spot *spots = position->spots;
    int32_t hidden = 0, shown_mines = 0;
    for (int32_t spot = first; spot < end; spot++) {
        msi_spot known = spots[spot];
        hidden += known.knowledge == MSI_UNKNOWN;
        shown_mines += known.knowledge == MSI_KNOWN_MINE;
        codes[spot] = (known.knowledge == MSI_OPEN) & ((known.unknown | (uint8_t)known.need) != 0);
    }
    msi_position_restart(position, hidden, mines - shown_mines);
    int32_t *listed = position->clues, count = 0;
    for (int32_t spot = first; spot < end; spot += 64)
        for (uint64_t bits = msi_match(codes + spot, end - spot, true); bits; bits &= bits - 1)
            listed[count++] = spot + msi_lowest_bit(bits);
    return count;
}

/* All the clues are listed before any decides a cell. */
bool msi_position_read(msi_position *position, const uint8_t *view, int32_t mines) {
    int32_t count = msi_position_scan(position, view, mines);
    if (count >= 0) msi_add_clues(position, count);
    return count >= 0;
}
