/* What the host lends to a long call: a way to interrupt it, and threads. */
#ifndef MSI_HOST_H
#define MSI_HOST_H

#include "../include/minesweeper.h"
#include "platform.h"

/* A loop over cells polls the host, to ask whether it should stop, about this often. */
enum { MSI_CELLS_PER_POLL = 1 << 18 };

MSI_INLINE bool msi_interrupted(const ms_host *host) {
    return host && host->interrupted && host->interrupted(host->context);
}

/* Adds `cells` to *unpolled, the cells handled since the last poll, and polls when one is due. */
MSI_INLINE bool msi_interrupted_after(const ms_host *host, int64_t *unpolled, int64_t cells) {
    *unpolled += cells;
    if (*unpolled < MSI_CELLS_PER_POLL) return false;
    *unpolled = 0;
    return msi_interrupted(host);
}

/* A job of many items is split into parts, which the host's threads run at the same time. */
enum { MSI_MOST_PARTS = 256 };

/* Does items first to end - 1 of a job, and returns an error or MS_OK. */
typedef int (*msi_range_task)(void *job, int part, size_t first, size_t end);

/* How many parts are worth making, given about how many nanoseconds each item takes. */
int msi_count_parts(const ms_host *host, size_t items, int64_t item_nanoseconds);

/* Runs the parts on the host's threads. Returns the error of the earliest that fails. */
int msi_run_parts(const ms_host *host, int parts, size_t items, msi_range_task task, void *job);

#endif
