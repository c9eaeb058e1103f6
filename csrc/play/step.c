/* A batch's step: one reveal in each slot, after a deal where that is the slot's first click.
 *
 * A step happens whole or not at all. Moves cannot fail, and nor can plain deals, so normally each
 * block of slots is dealt and then moved while it is in the cache:
 *
 *     deal block 0, move block 0, deal block 1, move block 1, ...
 *
 * The deal of a puzzle can fail, and the host may want to interrupt a long run of deals. Then every
 * board is dealt ahead of the first move, while the step can still be taken back:
 *
 *     deal all slots (on an error, hide the boards and return), move block 0, move block 1, ...
 */
#include "../base/cpu.h"
#include "../deal/generate.h"
#include "batch.h"

#include <stdlib.h>

enum { MOVE_NANOSECONDS = 30 }; /* roughly, for deciding whether threads would pay */
enum { LONGEST_UNSTOPPABLE_NANOSECONDS = 20 * 1000 * 1000 };
enum { BLOCK_SLOTS = 512 };
enum { SITS_OUT = -1 }; /* the action of a slot that makes no move */

typedef struct {
    ms_batch *batch;
    const ms_host *host;
    int32_t *opened;            /* or NULL */
    const msi_watcher *watcher; /* or NULL */
    bool all_dealt;             /* every slot that moves has its board */
} step_job;

typedef struct {
    ms_batch *batch;
    const ms_host *host;
    size_t faults[MSI_MOST_PARTS]; /* each part's slot that got no board, or the batch's size */
} deal_job;

MSI_INLINE bool needs_board(const msi_slots *slots, size_t slot) {
    return (slots->origins[slot] == MS_UNDEALT) & (slots->actions[slot] != SITS_OUT);
}

static size_t count_needed_boards(const ms_batch *batch) {
    size_t count = 0;
    for (size_t first = 0; first < batch->size; first += BLOCK_SLOTS) {
        uint32_t in_block = 0; /* a vector holds more of these than of size_t */
        size_t end = MSI_MIN(first + BLOCK_SLOTS, batch->size);
        for (size_t slot = first; slot < end; slot++) in_block += needs_board(&batch->slots, slot);
        count += in_block;
    }
    return count;
}

/* Deals the boards that these slots need. Writes to *fault a slot whose puzzle was not found. */
static int deal_slots(const msi_slots *slots, msi_dealer *dealer, size_t first, size_t end,
                      size_t *fault) {
    /* Few slots are undealt, so they are picked out 64 at a time, as bits. */
    for (; first < end; first += 64) {
        int32_t count = (int32_t)MSI_MIN(end - first, 64);
        uint64_t undealt = msi_match(slots->origins + first, count, MS_UNDEALT);
        for (; undealt; undealt &= undealt - 1) {
            size_t slot = first + (size_t)msi_lowest_bit(undealt);
            if (!needs_board(slots, slot)) continue;
            int error = msi_dealer_order(dealer, slots->indices[slot], slots->mines[slot],
                                         slots->actions[slot], msi_slot_board(slots, slot));
            if (error == MS_ERROR_TOO_HARD) return msi_blame(error, slot, fault);
            if (error) return error;
        }
    }
    return msi_dealer_flush(dealer);
}

static int deal_range(void *opaque, int part, size_t first, size_t end) {
    deal_job *job = opaque;
    msi_dealer dealer;
    msi_dealer_start(&dealer, &job->batch->options, job->host);
    int error = deal_slots(&job->batch->slots, &dealer, first, end, &job->faults[part]);
    msi_dealer_release(&dealer);
    return error;
}

/* The clicked cell of each slot in a block, copied out of its grids. */
typedef struct {
    uint8_t codes[BLOCK_SLOTS]; /* from the board */
    uint8_t shown[BLOCK_SLOTS]; /* from the view */
    uint8_t spreads[BLOCK_SLOTS];
} block_clicks;

/* Where a slot's clicked cell lies in a stack. A slot that sits out goes through the motions on
 * cell 0. */
MSI_INLINE size_t clicked_place(const msi_slots *slots, size_t slot) {
    return slot * slots->cells + (size_t)MSI_MAX(slots->actions[slot], 0);
}

/* Makes the moves that open a single cell, marks the others in clicks->spreads, and returns how
 * many those are. It goes by gather and scatter: the clicked cells are copied side by side, where
 * the rules treat each as a grid of one cell. That loop has no branch, and becomes vector code.
 *
 *     slot         0     1     2     3
 *     codes        2     0    mine   1
 *     shown        .     .     .     1      as gathered
 *     shown        2     .    mine   1      as scattered
 *     spreads      no   yes    no    no
 */
MSI_INLINE int move_alone_on(msi_tier tier, const ms_batch *batch, size_t first, size_t count,
                             block_clicks *MSI_RESTRICT clicks, int32_t *MSI_RESTRICT opened) {
    (void)tier;
    msi_slots slots = batch->slots;
    ms_rule rule = batch->options.rule;
    for (size_t i = 0; i < count; i++) {
        size_t place = clicked_place(&slots, first + i);
        clicks->codes[i] = slots.boards[place];
        clicks->shown[i] = slots.views[place];
    }
    int spreading = 0;
    for (size_t i = 0; i < count; i++) {
        size_t slot = first + i;
        msi_patch unused;
        msi_field field; /* with only what msi_reveal_alone reads */
        msi_enter_slot(&slots, slot, &field);
        field.options.rule = rule;
        field.patches = &unused;
        field.board = &clicks->codes[i];
        field.view = &clicks->shown[i];
        bool moves = (slots.actions[slot] != SITS_OUT) & msi_can_reveal(&field, 0);
        bool spreads = moves & msi_spreads(&field, 0);
        opened[i] = msi_reveal_alone(&field, 0, moves & !spreads);
        msi_leave_slot(&slots, slot, &field);
        clicks->spreads[i] = spreads;
        spreading += spreads;
    }
    for (size_t i = 0; i < count; i++)
        slots.views[clicked_place(&slots, first + i)] = clicks->shown[i];
    /* MS_UNDEALT is 0, so adding makes it MS_DEALT with no branch. */
    for (size_t slot = first; slot < first + count; slot++)
        slots.origins[slot] += (uint8_t)(needs_board(&slots, slot) * MS_DEALT);
    return spreading;
}

MSI_KERNEL(int, move_alone,
           (const ms_batch *batch, size_t first, size_t count, block_clicks *MSI_RESTRICT clicks,
            int32_t *MSI_RESTRICT opened),
           (batch, first, count, clicks, opened))

/* A flood reads a small board whole, and a batch is too large for the nearest caches. */
MSI_INLINE void prefetch_slot(const msi_slots *slots, size_t slot) {
    if (slots->cells > MSI_REGISTER_CELLS) return;
    for (size_t cell = 0; cell < slots->cells; cell += MSI_CACHE_LINE) {
        MSI_PREFETCH(msi_slot_board(slots, slot) + cell);
        MSI_PREFETCH(msi_slot_view(slots, slot) + cell);
    }
}

/* Makes the moves of one block, and writes how many cells each opened, starting at opened[0]. */
static void move_slots(const step_job *job, msi_workspace *space, size_t first, size_t end,
                       int32_t *opened) {
    const msi_slots *slots = &job->batch->slots;
    size_t count = end - first;
    block_clicks clicks;
    int spreading_count = move_alone(job->batch, first, count, &clicks, opened);

    uint16_t spreading[BLOCK_SLOTS]; /* counted from `first` */
    int listed = 0;
    for (size_t group = 0; listed < spreading_count; group += 64) {
        uint64_t rest = msi_match(clicks.spreads + group, (int32_t)(count - group), true);
        for (; rest; rest &= rest - 1)
            spreading[listed++] = (uint16_t)(group + (size_t)msi_lowest_bit(rest));
    }

    msi_field field = {.options = job->batch->options, .flood = &space->flood};
    for (int i = 0; i < spreading_count; i++) {
        size_t slot = first + spreading[i];
        if (i + 1 < spreading_count) prefetch_slot(slots, first + spreading[i + 1]);
        field.patches = space->patches;
        msi_enter_slot(slots, slot, &field);
        opened[spreading[i]] = msi_reveal_spreading(&field, slots->actions[slot], NULL);
        msi_leave_slot(slots, slot, &field);
        if (job->watcher)
            job->watcher->spread(job->watcher->context, slot, space->patches, field.patches);
    }
}

static int step_range(void *opaque, int part, size_t first, size_t end) {
    const step_job *job = opaque;
    ms_batch *batch = job->batch;
    msi_dealer dealer;
    if (!job->all_dealt) msi_dealer_start(&dealer, &batch->options, NULL);
    for (; first < end; first += BLOCK_SLOTS) {
        size_t block_end = MSI_MIN(end, first + BLOCK_SLOTS);
        int32_t own_opened[BLOCK_SLOTS];
        int32_t *opened = job->opened ? job->opened + first : own_opened;
        uint8_t old_statuses[BLOCK_SLOTS];
        memcpy(old_statuses, batch->slots.statuses + first, block_end - first);
        if (!job->all_dealt) deal_slots(&batch->slots, &dealer, first, block_end, NULL);
        move_slots(job, batch->workspaces[part], first, block_end, opened);
        if (job->watcher)
            job->watcher->moved(job->watcher->context, first, block_end, opened, old_statuses);
    }
    if (!job->all_dealt) msi_dealer_release(&dealer);
    return MS_OK;
}

/* Checks the actions in a copy of our own, since another thread could change the caller's. Each job
 * has a loop to itself, so that the loops become vector code. */
static int copy_actions(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                        size_t *fault) {
    int32_t *copy = batch->slots.actions;
    size_t size = batch->size;
    uint32_t cells = (uint32_t)batch->slots.cells;
    int32_t off_board = (int32_t)cells; /* stands for every action that is no cell */

    /* In halves, since SSE2 cannot compare 64-bit numbers. A negative action has a high half. */
    for (size_t slot = 0; slot < size; slot++) {
        uint64_t action = (uint64_t)actions[slot];
        uint32_t high_half = (uint32_t)(action >> 32);
        uint32_t cell = high_half ? cells : (uint32_t)action;
        copy[slot] = (int32_t)MSI_MIN(cell, cells);
    }
    if (where) {
        for (size_t slot = 0; slot < size; slot++) copy[slot] = where[slot] ? copy[slot] : SITS_OUT;
    }

    uint32_t any_off_board = 0;
    for (size_t slot = 0; slot < size; slot++) any_off_board |= (copy[slot] == off_board);
    if (any_off_board) {
        size_t slot = 0;
        while (copy[slot] != off_board) slot++;
        return msi_blame(MS_ERROR_CELL, slot, fault);
    }

    ms_grid grid = msi_grid_of(&batch->options);
    bool has_holes = (uint32_t)msi_playable(grid) < cells;
    if (has_holes) {
        for (size_t slot = 0; slot < size; slot++)
            if (copy[slot] != SITS_OUT && msi_is_hole(grid, copy[slot])) copy[slot] = SITS_OUT;
    }
    return MS_OK;
}

/* Returns NULL if memory runs out. */
static msi_workspace *new_workspace(const ms_options *options) {
    size_t patch_bytes = msi_patches_per_move(options) * sizeof(msi_patch);
    /* With room to spare, so that no two threads write to one cache line. */
    msi_workspace *space = malloc(sizeof *space + patch_bytes + MSI_CACHE_LINE);
    if (!space) return NULL;
    if (msi_flood_init(&space->flood, msi_grid_of(options))) return space;
    free(space);
    return NULL;
}

/* Makes sure that each part has a workspace. The batch keeps them for later steps. */
static bool prepare_workspaces(ms_batch *batch, int parts) {
    for (int part = 0; part < parts; part++) {
        if (!batch->workspaces[part]) batch->workspaces[part] = new_workspace(&batch->options);
        if (!batch->workspaces[part]) return false;
    }
    return true;
}

/* Deals all the `boards` that the step needs, or none. */
static int deal_ahead(ms_batch *batch, size_t boards, size_t *fault, const ms_host *host) {
    int parts = msi_count_parts(host, boards, batch->deal_nanoseconds);
    deal_job job = {.batch = batch, .host = host};
    for (int part = 0; part < parts; part++) job.faults[part] = batch->size;
    int error = msi_run_parts(host, parts, batch->size, deal_range, &job);
    if (!error) return MS_OK;

    for (size_t slot = 0; slot < batch->size; slot++)
        if (needs_board(&batch->slots, slot))
            msi_hide_all(msi_grid_of(&batch->options), msi_slot_board(&batch->slots, slot));
    size_t first_fault = batch->size;
    if (error == MS_ERROR_TOO_HARD) {
        for (int part = 0; part < parts; part++)
            first_fault = MSI_MIN(first_fault, job.faults[part]);
    }
    return msi_blame(error, first_fault, fault);
}

int msi_batch_step_watched(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                           int32_t *opened, const msi_watcher *watcher, size_t *fault,
                           const ms_host *host) {
    int error = copy_actions(batch, actions, where, fault);
    if (error) return error;

    size_t boards = count_needed_boards(batch);
    double deal_nanoseconds = (double)boards * (double)batch->deal_nanoseconds;
    bool takes_long = deal_nanoseconds > LONGEST_UNSTOPPABLE_NANOSECONDS;
    bool deals_ahead = boards > 0 && (msi_is_puzzle(&batch->options) || takes_long);

    int64_t slot_nanoseconds = MOVE_NANOSECONDS;
    if (!deals_ahead) slot_nanoseconds += (int64_t)(deal_nanoseconds / (double)batch->size);
    int parts = msi_count_parts(host, batch->size, slot_nanoseconds);
    if (!prepare_workspaces(batch, parts)) return msi_blame(MS_ERROR_MEMORY, batch->size, fault);

    if (deals_ahead) {
        error = deal_ahead(batch, boards, fault, host);
        if (error) return error;
    }
    step_job job = {
        .batch = batch,
        .host = host,
        .opened = opened,
        .watcher = watcher,
        .all_dealt = deals_ahead || boards == 0,
    };
    return msi_run_parts(host, parts, batch->size, step_range, &job);
}

int ms_batch_step_where(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                        int32_t *opened, size_t *fault, const ms_host *host) {
    return msi_batch_step_watched(batch, actions, where, opened, NULL, fault, host);
}

int ms_batch_step(ms_batch *batch, const int64_t *actions, int32_t *opened, const ms_host *host) {
    return msi_batch_step_watched(batch, actions, NULL, opened, NULL, NULL, host);
}
