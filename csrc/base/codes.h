/* What a cell's code says. Ask these, rather than compare codes, whose order means nothing. */
#ifndef MSI_CODES_H
#define MSI_CODES_H

#include "../include/minesweeper.h"
#include "platform.h"

/* An open cell that shows how many mines are around it, 0 to 8. */
MSI_INLINE bool msi_is_number(uint8_t code) {
    return code <= MS_MAX_NEIGHBORS;
}

/* An open cell that holds no mine: a number, or MS_SAFE in place of one. */
MSI_INLINE bool msi_is_open_safe(uint8_t code) {
    return msi_is_number(code) | (code == MS_SAFE);
}

/* Hidden or flagged. */
MSI_INLINE bool msi_is_closed(uint8_t code) {
    return (code == MS_HIDDEN) | (code == MS_FLAG);
}

/* What a board may hold in a cell that is no hole. */
MSI_INLINE bool msi_is_board_code(uint8_t code) {
    return (code <= MS_MINE) | (code == MS_SAFE);
}

/* What a view may hold in a cell that is no hole. */
MSI_INLINE bool msi_is_view_code(uint8_t code) {
    return (code <= MS_FLAG) | (code == MS_SAFE);
}

/* Whether a view can have the code `shown` where its board has `code`. */
MSI_INLINE bool msi_can_show(uint8_t code, uint8_t shown) {
    return (shown == code) | ((code != MS_VOID) & msi_is_closed(shown));
}

#endif
