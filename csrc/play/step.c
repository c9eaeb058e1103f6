/* A batch's step. Moves cannot fail, and nor can a few plain deals, so each block of slots is dealt
 * and moved while it is in the cache. Deals that could fail or take long are all made first, where
 * they can be taken back. */
#include "../deal/generate.h"
#include "batch.h"

#include <stdlib.h>

enum { MOVE_NANOSECONDS = 30, LONGEST_UNSTOPPABLE_NANOSECONDS = 20 * 1000 * 1000 };
enum { BLOCK = 512, SLOTS_AHEAD = 8, SITS_OUT = -1 };

typedef struct {
    ms_batch *batch;
    const ms_host *host;
    int32_t *opened;
    const msi_watcher *watcher;
    bool dealt;
    size_t *faults; /* when dealing ahead: for each part, the slot that got no board, if any */
} step_job;

MSI_INLINE bool needs_board(const msi_slots *slots, size_t slot) {
    return (slots->origins[slot] == MS_UNDEALT) & (slots->actions[slot] != SITS_OUT);
}

static size_t count_undealt(const ms_batch *batch) {
    size_t count = 0;
    for (size_t first = 0; first < batch->size; first += BLOCK) {
        uint32_t in_block = 0; /* narrow, for the vectors' sake */
        for (size_t slot = first; slot < MSI_MIN(first + BLOCK, batch->size); slot++)
            in_block += needs_board(&batch->slots, slot);
        count += in_block;
    }
    return count;
}

/* Writes to *fault a slot whose puzzle was not found. */
static int deal_slots(const msi_slots *slots, msi_dealer *dealer, size_t first, size_t end,
                      size_t *fault) {
    int error = MS_OK;
    for (; first < end && !error; first += 64) {
        int32_t count = (int32_t)MSI_MIN(end - first, 64);
        uint64_t undealt = msi_match(slots->origins + first, count, MS_UNDEALT);
        for (; undealt && !error; undealt &= undealt - 1) {
            size_t slot = first + (size_t)msi_lowest_bit(undealt);
            if (needs_board(slots, slot))
                error = msi_dealer_order(dealer, slots->indices[slot], slots->actions[slot],
                                         slots->boards + slot * slots->cells);
            if (error == MS_ERROR_TOO_HARD) msi_blame(error, slot, fault);
        }
    }
    return error ? error : msi_dealer_flush(dealer);
}

static int deal_range(void *opaque, int part, size_t first, size_t end) {
    const step_job *job = opaque;
    msi_dealer dealer;
    msi_dealer_start(&dealer, &job->batch->options, job->host);
    int error = deal_slots(&job->batch->slots, &dealer, first, end, &job->faults[part]);
    msi_dealer_release(&dealer);
    return error;
}

/* Apart from the loop over slots, which can then keep its field in registers. */
static int32_t spread(const step_job *job, msi_workspace *space, size_t slot, int32_t cell) {
    msi_field field = {
        .options = job->batch->options, .flood = &space->flood, .patches = space->patches};
    msi_enter_slot(&job->batch->slots, slot, &field);
    int32_t opened = msi_reveal_spreading(&field, cell, NULL);
    msi_leave_slot(&job->batch->slots, slot, &field);
    if (job->watcher)
        job->watcher->spread(job->watcher->context, slot, space->patches, field.patches);
    return opened;
}

static void move_slots(const step_job *job, msi_workspace *space, size_t first, size_t end,
                       int32_t *opened) {
    msi_slots slots = job->batch->slots;
    ms_rule rule = job->batch->options.rule;
    uint16_t spreading[BLOCK];
    int count = 0;
    for (size_t slot = first; slot < end; slot++) {
        /* The clicked cells lie anywhere, and a large batch is in no cache. */
        size_t coming = MSI_MIN(slot + SLOTS_AHEAD, end - 1);
        MSI_PREFETCH(slots.views + coming * slots.cells + slots.actions[coming]);
        MSI_PREFETCH(slots.boards + coming * slots.cells + slots.actions[coming]);
        int32_t cell = MSI_MAX(slots.actions[slot], 0);
        msi_field field;
        msi_patch unused;
        field.options.rule = rule, field.patches = &unused;
        msi_enter_slot(&slots, slot, &field);
        bool wanted = (slots.actions[slot] != SITS_OUT) & msi_can_reveal(&field, cell);
        bool spreads = wanted & msi_spreads(&field, cell);
        opened[slot - first] = msi_reveal_alone(&field, cell, wanted & !spreads);
        msi_leave_slot(&slots, slot, &field);
        spreading[count] = (uint16_t)(slot - first);
        count += spreads;
    }
    for (int i = 0; i < count; i++) {
        size_t slot = first + spreading[i];
        opened[spreading[i]] = spread(job, space, slot, slots.actions[slot]);
    }
    for (size_t slot = first; slot < end; slot++)
        slots.origins[slot] = (uint8_t)(slots.origins[slot] + needs_board(&slots, slot) * MS_DEALT);
}

static int step_range(void *opaque, int part, size_t first, size_t end) {
    const step_job *job = opaque;
    ms_batch *batch = job->batch;
    msi_dealer dealer;
    if (!job->dealt) msi_dealer_start(&dealer, &batch->options, NULL);
    for (; first < end; first += BLOCK) {
        size_t stop = MSI_MIN(end, first + BLOCK);
        int32_t own[BLOCK], *opened = job->opened ? job->opened + first : own;
        uint8_t old_statuses[BLOCK];
        memcpy(old_statuses, batch->slots.statuses + first, stop - first);
        if (!job->dealt) deal_slots(&batch->slots, &dealer, first, stop, NULL);
        move_slots(job, batch->workspaces[part], first, stop, opened);
        if (job->watcher)
            job->watcher->moved(job->watcher->context, first, stop, opened, old_statuses);
    }
    if (!job->dealt) msi_dealer_release(&dealer);
    return MS_OK;
}

/* Into our own copy, since another thread could change the caller's. The loops are apart so that
 * they become vector code. */
static int copy_actions(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                        size_t *fault) {
    int32_t *copy = batch->slots.actions;
    size_t size = batch->size;
    uint32_t cells = (uint32_t)batch->slots.cells, wrong = 0;
    for (size_t slot = 0; slot < size; slot++) {
        uint64_t action = (uint64_t)actions[slot];
        uint32_t cell = (uint32_t)(action >> 32) ? cells : (uint32_t)action;
        copy[slot] = (int32_t)(cell < cells ? cell : cells);
    }
    for (size_t slot = 0; where && slot < size; slot++)
        copy[slot] = where[slot] ? copy[slot] : SITS_OUT;
    for (size_t slot = 0; slot < size; slot++) wrong |= copy[slot] == (int32_t)cells;
    for (size_t slot = 0; wrong; slot++)
        if (copy[slot] == (int32_t)cells) return msi_blame(MS_ERROR_CELL, slot, fault);
    ms_grid grid = msi_grid_of(&batch->options);
    for (size_t slot = 0; (uint32_t)msi_playable(grid) < cells && slot < size; slot++)
        if (copy[slot] != SITS_OUT && msi_is_hole(grid, copy[slot])) copy[slot] = SITS_OUT;
    return MS_OK;
}

/* With room to spare, so that no two threads write to one cache line. */
static bool prepare(msi_workspace **kept, const ms_options *options) {
    if (*kept) return true;
    msi_workspace *space =
        malloc(sizeof *space + msi_patches_per_move(options) * sizeof(msi_patch) + MSI_CACHE_LINE);
    if (space && msi_flood_init(&space->flood, msi_grid_of(options)))
        *kept = space;
    else
        free(space);
    return *kept != NULL;
}

static int deal_ahead(step_job *job, size_t boards, size_t *fault) {
    ms_batch *batch = job->batch;
    int parts = msi_count_parts(job->host, boards, msi_deal_nanoseconds(&batch->options));
    size_t faults[MSI_MOST_PARTS];
    for (int part = 0; part < parts; part++) faults[part] = batch->size;
    step_job dealing = *job;
    dealing.faults = faults;
    int error = msi_run_parts(job->host, parts, batch->size, deal_range, &dealing);
    for (size_t slot = 0; error && slot < batch->size; slot++)
        if (needs_board(&batch->slots, slot))
            msi_hide_all(msi_grid_of(&batch->options),
                         batch->slots.boards + slot * batch->slots.cells);
    job->dealt = true;
    if (!error) return MS_OK;
    size_t first_fault = batch->size;
    for (int part = 0; error == MS_ERROR_TOO_HARD && part < parts; part++)
        first_fault = MSI_MIN(first_fault, faults[part]);
    return msi_blame(error, first_fault, fault);
}

int msi_batch_step_watched(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                           int32_t *opened, const msi_watcher *watcher, size_t *fault,
                           const ms_host *host) {
    int error = copy_actions(batch, actions, where, fault);
    if (error) return error;
    size_t boards = count_undealt(batch);
    double dealing = (double)boards * (double)msi_deal_nanoseconds(&batch->options);
    bool ahead =
        boards && (msi_is_puzzle(&batch->options) || dealing > LONGEST_UNSTOPPABLE_NANOSECONDS);
    int64_t each = MOVE_NANOSECONDS + (ahead ? 0 : (int64_t)(dealing / (double)batch->size));
    int parts = msi_count_parts(host, batch->size, each);
    for (int part = 0; part < parts; part++)
        if (!prepare(&batch->workspaces[part], &batch->options)) error = MS_ERROR_MEMORY;
    if (error) return msi_blame(error, batch->size, fault);
    step_job job = {batch, host, opened, watcher, !boards, NULL};
    if (ahead && (error = deal_ahead(&job, boards, fault))) return error;
    return msi_run_parts(host, parts, batch->size, step_range, &job);
}

int ms_batch_step_where(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                        int32_t *opened, size_t *fault, const ms_host *host) {
    return msi_batch_step_watched(batch, actions, where, opened, NULL, fault, host);
}

int ms_batch_step(ms_batch *batch, const int64_t *actions, int32_t *opened, const ms_host *host) {
    return msi_batch_step_watched(batch, actions, NULL, opened, NULL, NULL, host);
}
