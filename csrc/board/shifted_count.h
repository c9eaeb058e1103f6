/* Counting a small geometry's neighbouring mines by its shifts (base/shifts.h). */
#ifndef MSI_SHIFTED_COUNT_H
#define MSI_SHIFTED_COUNT_H

#include "../base/shifts.h"
#include "count.h"

/* Whether the geometry has shifts, and they stay within a window (count.h). */
MSI_INLINE bool msi_shifts_fit_window(const ms_geometry *geometry) {
    return msi_shift_count(geometry) > 0 && msi_geometry_cells(geometry) <= MSI_BAND_CELLS &&
           msi_shift_reach(geometry) <= MSI_BAND_MARGIN;
}

/* As msi_count_decks, for such a geometry. It writes in the margins of the windows. */
void msi_count_shifted_decks(const ms_geometry *geometry, uint8_t *decks, int count,
                             uint8_t *const *boards);

/* As msi_count_board, for such a geometry. A mine on a hole is an error. */
int msi_count_shifted(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                      uint8_t *board);

#endif
