/* Brings each spot its neighbours' signals: on the classic board, by a geometry's shifts, or by a
 * walk through its table. The first two have no branches, so compilers make vector code of them. */
#include "sheet.h"

#include "../base/cpu.h"

/* ---- The classic board ---- */

MSI_INLINE void sum_classic(const uint8_t *MSI_RESTRICT signals, ptrdiff_t stride, ptrdiff_t length,
                            uint8_t *MSI_RESTRICT sums) {
    ptrdiff_t offsets[MS_MAX_NEIGHBORS] = MSI_DIRECTION_OFFSETS(stride);
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t sum = 0;
        for (int d = 0; d < MS_MAX_NEIGHBORS; d++) sum = (uint8_t)(sum + signals[i + offsets[d]]);
        sums[i] = sum;
    }
}

/* Each way of tracing takes the last direction first, and doubles the mask before it adds the next
 * one. Every direction so ends up at its own bit (Horner's method). */
MSI_INLINE uint8_t with_earlier_direction(uint8_t directions, uint8_t signal) {
    return (uint8_t)(2 * directions + msi_other_signals(signal));
}

MSI_INLINE void trace_classic(const uint8_t *MSI_RESTRICT signals, ptrdiff_t stride,
                              ptrdiff_t length, uint8_t *MSI_RESTRICT directions) {
    ptrdiff_t offsets[MS_MAX_NEIGHBORS] = MSI_DIRECTION_OFFSETS(stride);
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t found = 0;
        for (int d = MS_MAX_NEIGHBORS - 1; d >= 0; d--)
            found = with_earlier_direction(found, signals[i + offsets[d]]);
        directions[i] = found;
    }
}

/* ---- A geometry with shifts ---- */

MSI_INLINE void add_shift(const uint8_t *MSI_RESTRICT shifted, const uint8_t *MSI_RESTRICT mask,
                          ptrdiff_t length, uint8_t *MSI_RESTRICT sums) {
    for (ptrdiff_t i = 0; i < length; i++) sums[i] = (uint8_t)(sums[i] + (shifted[i] & mask[i]));
}

MSI_INLINE void sum_shifted(const msi_sheet *sheet) {
    const ms_geometry *geometry = sheet->geometry;
    msi_wrap_ends(geometry, sheet->signals);
    memset(sheet->sums, 0, (size_t)sheet->length);
    for (int shift = 0; shift < msi_shift_count(geometry); shift++) {
        const uint8_t *shifted = sheet->signals + msi_shift_distance(geometry, shift);
        add_shift(shifted, msi_shift_mask(geometry, shift), sheet->length, sheet->sums);
    }
}

/* Lists the shifts by falling distance, with an insertion sort. */
MSI_INLINE void sort_shifts(const ms_geometry *geometry, int sorted[MSI_MAX_SHIFTS]) {
    for (int shift = 0; shift < msi_shift_count(geometry); shift++) {
        int32_t distance = msi_shift_distance(geometry, shift);
        int at = shift;
        for (; at > 0 && msi_shift_distance(geometry, sorted[at - 1]) < distance; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = shift;
    }
}

MSI_INLINE void trace_masked(const uint8_t *MSI_RESTRICT shifted, const uint8_t *MSI_RESTRICT mask,
                             ptrdiff_t count, uint8_t *MSI_RESTRICT directions) {
    for (ptrdiff_t i = 0; i < count; i++) {
        uint8_t traced = with_earlier_direction(directions[i], shifted[i]);
        directions[i] = (uint8_t)((traced & mask[i]) | (directions[i] & ~mask[i]));
    }
}

/* Traces one shift's links from the cells `first` to `end` - 1. */
MSI_INLINE void trace_shift(const msi_sheet *sheet, int shift, ptrdiff_t first, ptrdiff_t end) {
    const uint8_t *shifted = sheet->signals + msi_shift_distance(sheet->geometry, shift);
    const uint8_t *mask = msi_shift_mask(sheet->geometry, shift);
    trace_masked(shifted + first, mask + first, end - first, sheet->directions + first);
}

/* A cell's directions are in the order of its neighbours' numbers. That is the order of the shifts'
 * distances, except for a link that goes round an end of the grid. So there are three turns:
 *
 *     links back past the first cell     lead to the highest neighbours
 *     links within the grid
 *     links on past the last cell        lead to the lowest */
MSI_INLINE void trace_shifted(const msi_sheet *sheet) {
    const ms_geometry *geometry = sheet->geometry;
    ptrdiff_t cells = (ptrdiff_t)msi_geometry_cells(geometry);
    int count = msi_shift_count(geometry);
    int sorted[MSI_MAX_SHIFTS];
    sort_shifts(geometry, sorted);
    memset(sheet->directions, 0, (size_t)sheet->length);
    for (int i = 0; i < count; i++) {
        int32_t distance = msi_shift_distance(geometry, sorted[i]);
        if (distance < 0) trace_shift(sheet, sorted[i], 0, -distance);
    }
    for (int i = 0; i < count; i++) {
        int32_t distance = msi_shift_distance(geometry, sorted[i]);
        trace_shift(sheet, sorted[i], MSI_MAX(-distance, 0), cells - MSI_MAX(distance, 0));
    }
    for (int i = 0; i < count; i++) {
        int32_t distance = msi_shift_distance(geometry, sorted[i]);
        if (distance > 0) trace_shift(sheet, sorted[i], cells - distance, cells);
    }
}

/* ---- Any other geometry ---- */

static void trace_linked(const msi_sheet *sheet) {
    const ms_geometry *geometry = sheet->geometry;
    const uint8_t *link_counts = msi_link_counts(geometry);
    const uint8_t *signals = sheet->signals;
    uint8_t *sums = sheet->sums;
    uint8_t *directions = sheet->directions;
    int32_t cells = (int32_t)msi_geometry_cells(geometry);
    for (int32_t cell = 0; cell < cells; cell++) {
        uint8_t sum = 0, found = 0;
        for (int d = link_counts[cell] - 1; d >= 0; d--) {
            uint8_t signal = signals[msi_linked_cell(msi_links(geometry, cell)[d])];
            sum = (uint8_t)(sum + signal);
            found = with_earlier_direction(found, signal);
        }
        sums[cell] = sum;
        directions[cell] = found;
    }
}

/* ---- The choice among them ---- */

MSI_INLINE int sum_by_vectors_on(msi_tier tier, const msi_sheet *sheet) {
    (void)tier;
    if (sheet->geometry)
        sum_shifted(sheet);
    else
        sum_classic(sheet->signals, sheet->stride, sheet->length, sheet->sums);
    return MS_OK;
}

MSI_KERNEL(int, sum_by_vectors, (const msi_sheet *sheet), (sheet))

MSI_INLINE int trace_by_vectors_on(msi_tier tier, const msi_sheet *sheet) {
    sum_by_vectors_on(tier, sheet);
    if (sheet->geometry)
        trace_shifted(sheet);
    else
        trace_classic(sheet->signals, sheet->stride, sheet->length, sheet->directions);
    return MS_OK;
}

MSI_KERNEL(int, trace_by_vectors, (const msi_sheet *sheet), (sheet))

void msi_sum_signals(const msi_sheet *sheet) {
    sum_by_vectors(sheet);
}

void msi_trace_signals(const msi_sheet *sheet) {
    if (msi_sums_by_vectors(sheet->geometry))
        trace_by_vectors(sheet);
    else
        trace_linked(sheet);
}
