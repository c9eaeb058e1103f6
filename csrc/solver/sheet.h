/* A sheet is the scratch on which a view is read. It has several arrays with a byte for each spot,
 * so that one instruction works on a whole vector of spots.
 *
 * Spots learn about their neighbours in one way: each writes a "signal", and then each gets the sum
 * of the signals around it. The sheet hides how that is done on each kind of board. */
#ifndef MSI_SHEET_H
#define MSI_SHEET_H

#include "../base/shifts.h"
#include "position.h"

/* A sum holds two counts of 0 to 8, one in each hexadecimal digit. So 0x23 means that two
 * neighbours signalled MSI_SIGNAL_MINE, and three MSI_SIGNAL_OTHER. */
enum { MSI_SIGNAL_OTHER = 0x01, MSI_SIGNAL_MINE = 0x10 };

MSI_INLINE uint8_t msi_mine_signals(uint8_t sum) {
    return sum / MSI_SIGNAL_MINE;
}

MSI_INLINE uint8_t msi_other_signals(uint8_t sum) {
    return sum % MSI_SIGNAL_MINE;
}

/* Each array starts at the position's origin, and is padded to whole vectors of this size. */
enum { MSI_SHEET_VECTOR = 32 };

typedef struct {
    const ms_geometry *geometry;
    ptrdiff_t stride;
    ptrdiff_t length;    /* of each array */
    uint8_t *codes;      /* from the view, with MS_VOID on the border and the padding */
    uint8_t *sums;       /* of the signals around */
    uint8_t *directions; /* of the neighbours that signal MSI_SIGNAL_OTHER */
    uint8_t *signals;    /* has a margin at both ends, for the neighbours beyond the grid */
} msi_sheet;

/* The spots from the first cell to the last. */
MSI_INLINE int32_t msi_sheet_spots(const msi_position *position) {
    return (position->rows - 1) * position->stride + position->cols;
}

MSI_INLINE size_t msi_sheet_length(const msi_position *position) {
    size_t vectors = ((size_t)msi_sheet_spots(position) + MSI_SHEET_VECTOR - 1) / MSI_SHEET_VECTOR;
    return vectors * MSI_SHEET_VECTOR;
}

/* False for a geometry whose table must be walked, one cell at a time. */
MSI_INLINE bool msi_sums_by_vectors(const ms_geometry *geometry) {
    return !geometry || msi_shift_count(geometry) > 0;
}

MSI_INLINE size_t msi_sheet_margin(const msi_position *position) {
    if (!position->geometry) return (size_t)position->stride + 1;
    if (!msi_sums_by_vectors(position->geometry)) return 0;
    return (size_t)msi_shift_reach(position->geometry);
}

/* The bytes that a position keeps for its sheet, from `stale` on. */
MSI_INLINE size_t msi_sheet_bytes(const msi_position *position) {
    size_t room_to_align = MSI_SHEET_VECTOR;
    return room_to_align + 3 * msi_sheet_length(position);
}

/* To save memory, the sheet borrows two of the position's arrays. A spot's entry in `stale` means
 * nothing until it becomes a clue. The signals and their margins lie in the spots that reading
 * fills in at its end, when it has no more use for them. */
MSI_INLINE msi_sheet msi_sheet_of(const msi_position *position) {
    size_t length = msi_sheet_length(position);
    uint8_t *bytes = msi_aligned(position->stale, MSI_SHEET_VECTOR);
    uint8_t *spots = (uint8_t *)(position->spots + position->origin);
    return (msi_sheet){
        .geometry = position->geometry,
        .stride = position->stride,
        .length = (ptrdiff_t)length,
        .codes = bytes,
        .sums = bytes + length,
        .directions = bytes + 2 * length,
        .signals = spots + msi_sheet_margin(position),
    };
}

/* Must come before the signals are first summed. */
MSI_INLINE void msi_clear_margins(const msi_position *position, const msi_sheet *sheet) {
    size_t margin = msi_sheet_margin(position);
    memset(sheet->signals - margin, 0, margin);
    memset(sheet->signals + sheet->length, 0, margin);
}

/* Sets `sums` from `signals`. Only for a board that msi_sums_by_vectors. */
void msi_sum_signals(const msi_sheet *sheet);

/* Sets both `sums` and `directions` from `signals`. */
void msi_trace_signals(const msi_sheet *sheet);

#endif
