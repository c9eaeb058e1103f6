/* Using what the caller lends to a long call. */
#ifndef MS_HOST_H
#define MS_HOST_H

#include "include/minesweeper.h"
#include "platform.h"

/* Loops over cells ask the host about this often. */
enum { MS_CELLS_PER_POLL = 1 << 18 };

MS_INLINE bool ms_interrupted(const ms_host *host) {
    return host && host->interrupted && host->interrupted(host->context);
}

/* Adds `work` cells to *unpolled, and asks the host once they are enough. */
MS_INLINE bool ms_interrupted_after(const ms_host *host, int64_t *unpolled, int64_t work) {
    if ((*unpolled += work) < MS_CELLS_PER_POLL) return false;
    *unpolled = 0;
    return ms_interrupted(host);
}

#endif
