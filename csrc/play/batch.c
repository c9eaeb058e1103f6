/* A batch's life and state: making, copying, restoring and resetting it. */
#include "batch.h"

#include "../board/count.h"
#include "../board/geometry.h"
#include "../deal/generate.h"

#include <stdlib.h>

/* A rough cost for a slot, for deciding whether threads would pay. */
enum { RESET_NANOSECONDS = 8, RESET_CELLS_PER_NANOSECOND = 16 };

/* What one slot takes in the arrays of msi_slots. */
static size_t slot_bytes(size_t cells) {
    size_t bytes = sizeof(uint64_t); /* index */
    bytes += 4 * sizeof(int32_t);    /* mines, next_mines, safe_left, action */
    bytes += 2 * cells;              /* view, board */
    return bytes + 2;                /* status, origin */
}

/* Returns NULL if memory runs out. The slots are left unwritten. */
static ms_batch *allocate(const ms_options *options, size_t size) {
    size_t cells = (size_t)msi_cell_count(options);
    if (size > SIZE_MAX / 2 / slot_bytes(cells)) return NULL;
    ms_batch *batch = malloc(sizeof *batch + size * slot_bytes(cells) + 2 * MSI_CACHE_LINE);
    if (!batch) return NULL;
    *batch = (ms_batch){.options = *options, .size = size, .slots.cells = cells};
    batch->slots.indices = (uint64_t *)(batch + 1);
    batch->slots.mines = (int32_t *)(batch->slots.indices + size);
    batch->slots.next_mines = batch->slots.mines + size;
    batch->slots.safe_left = batch->slots.next_mines + size;
    batch->slots.actions = batch->slots.safe_left + size;
    batch->slots.views = msi_aligned(batch->slots.actions + size, MSI_CACHE_LINE);
    batch->slots.boards = msi_aligned(batch->slots.views + size * cells, MSI_CACHE_LINE);
    batch->slots.statuses = batch->slots.boards + size * cells;
    batch->slots.origins = batch->slots.statuses + size;
    if (msi_keep_geometry(&batch->options, &batch->geometry)) return batch;
    free(batch);
    return NULL;
}

int ms_batch_new(const ms_options *options, size_t size, ms_batch **out) {
    if (size == 0) return MS_ERROR_ARGUMENT;
    int error = msi_check_one_life_options(options);
    if (error) return error;
    ms_batch *batch = allocate(options, size);
    if (!batch) return MS_ERROR_MEMORY;
    for (size_t slot = 0; slot < size; slot++) batch->slots.next_mines[slot] = options->mines;
    batch->deal_nanoseconds = msi_deal_nanoseconds(options, options->mines);
    ms_batch_reseed(batch, options->seed, options->index, NULL);
    *out = batch;
    return MS_OK;
}

int ms_batch_copy(const ms_batch *batch, ms_batch **out) {
    ms_batch *copy = allocate(&batch->options, batch->size);
    if (!copy) return MS_ERROR_MEMORY;
    const msi_slots *from = &batch->slots;
    const msi_slots *to = &copy->slots;
    size_t size = batch->size;
    memcpy(to->indices, from->indices, size * sizeof *to->indices);
    memcpy(to->mines, from->mines, size * sizeof *to->mines);
    memcpy(to->next_mines, from->next_mines, size * sizeof *to->next_mines);
    memcpy(to->safe_left, from->safe_left, size * sizeof *to->safe_left);
    memcpy(to->views, from->views, size * from->cells);
    memcpy(to->boards, from->boards, size * from->cells);
    memcpy(to->statuses, from->statuses, size);
    memcpy(to->origins, from->origins, size);
    copy->deal_nanoseconds = batch->deal_nanoseconds;
    *out = copy;
    return MS_OK;
}

int ms_batch_game(const ms_batch *batch, size_t slot, ms_game **game) {
    if (slot >= batch->size) return MS_ERROR_ARGUMENT;
    msi_field field = {.options = batch->options};
    msi_enter_slot(&batch->slots, slot, &field);
    if (batch->slots.origins[slot] != MS_LOADED) field.options.mines = batch->slots.mines[slot];
    if (batch->slots.origins[slot] == MS_UNDEALT) return ms_game_new(&field.options, game);
    if (batch->slots.origins[slot] == MS_DEALT)
        return ms_game_resume(&field.options, field.board, field.view, game);
    return ms_game_from_board(&field.options, field.board, field.view, game);
}

/* The slot must be undealt, with the number of mines that a dealt board should have. */
static int restore_slot(ms_batch *batch, size_t slot, bool loaded, const uint8_t *board,
                        const uint8_t *view) {
    msi_field field = {.options = batch->options};
    ms_grid grid = msi_grid_of(&field.options);
    msi_enter_slot(&batch->slots, slot, &field);
    field.options.mines = batch->slots.mines[slot];
    int32_t no_hole = msi_most_connected(grid);
    bool dealt = board[no_hole] != MS_HIDDEN;
    if (dealt || loaded) {
        field.options.mines = msi_copy_slot_board(grid, board, field.board);
        if (field.options.mines < 0) return MS_ERROR_BOARD;
        /* A loaded board may have any number of mines that leaves a safe cell. */
        bool fits = loaded ? msi_safe_count(&field.options) > 0
                           : field.options.mines == batch->slots.mines[slot];
        if (!fits) return MS_ERROR_BOARD;
    }
    int32_t flags_or_error = msi_adopt_view(&field, view);
    if (flags_or_error != 0) return MS_ERROR_VIEW; /* a batch has no flags */
    /* A slot is dealt at its first click, and not before. */
    bool clicked = !msi_is_unopened(&field);
    if (!loaded && dealt != clicked) return MS_ERROR_VIEW;
    msi_leave_slot(&batch->slots, slot, &field);
    batch->slots.mines[slot] = field.options.mines;
    if (loaded)
        batch->slots.origins[slot] = MS_LOADED;
    else
        batch->slots.origins[slot] = dealt ? MS_DEALT : MS_UNDEALT;
    return MS_OK;
}

/* Starts each slot's present game anew with its stored number of mines. That of a loaded position
 * need not leave room for a first click, and is read from its board instead. */
static int restore_mines(ms_batch *batch, const msi_stored_slots *stored) {
    uint8_t *not_loaded = batch->slots.statuses; /* borrowed as scratch, until the reset */
    for (size_t slot = 0; slot < batch->size; slot++)
        not_loaded[slot] = !(stored->loaded && stored->loaded[slot]);
    int error = ms_batch_set_mines(batch, not_loaded, stored->mines, batch->size, NULL);
    ms_batch_reset(batch, NULL, NULL);
    return error ? error : ms_batch_set_mines(batch, NULL, stored->next_mines, batch->size, NULL);
}

int msi_batch_from_stored(const ms_options *options, size_t size, const msi_stored_slots *stored,
                          ms_batch **out) {
    ms_batch *batch = NULL;
    int error = ms_batch_new(options, size, &batch);
    if (!error && stored->mines) error = restore_mines(batch, stored);
    for (size_t slot = 0; slot < size && !error; slot++) {
        size_t first = slot * batch->slots.cells;
        bool loaded = stored->loaded && stored->loaded[slot];
        batch->slots.indices[slot] = stored->indices[slot];
        error = restore_slot(batch, slot, loaded, stored->boards + first, stored->views + first);
    }
    if (error)
        ms_batch_free(batch);
    else
        *out = batch;
    return error;
}

int ms_batch_resume(const ms_options *options, size_t size, const uint64_t *indices,
                    const uint8_t *boards, const uint8_t *views, ms_batch **out) {
    msi_stored_slots stored = {.indices = indices, .boards = boards, .views = views};
    return msi_batch_from_stored(options, size, &stored, out);
}

void ms_batch_free(ms_batch *batch) {
    if (!batch) return;
    for (int part = 0; part < MSI_MOST_PARTS; part++) {
        msi_workspace *space = batch->workspaces[part];
        if (!space) continue;
        msi_flood_release(&space->flood);
        free(space);
    }
    free(batch->geometry);
    free(batch);
}

void msi_advance_slot(ms_batch *batch, size_t slot) {
    msi_hide_all(msi_grid_of(&batch->options), msi_slot_view(&batch->slots, slot));
    msi_hide_all(msi_grid_of(&batch->options), msi_slot_board(&batch->slots, slot));
    batch->slots.indices[slot] += batch->size;
    int32_t mines = batch->slots.next_mines[slot];
    batch->slots.mines[slot] = mines;
    batch->slots.safe_left[slot] = msi_playable(msi_grid_of(&batch->options)) - mines;
    batch->slots.statuses[slot] = MS_PLAYING;
    batch->slots.origins[slot] = MS_UNDEALT;
}

typedef struct {
    ms_batch *batch;
    const uint8_t *mask; /* NULL chooses every slot */
} reset_job;

static int reset_range(void *opaque, int part, size_t first, size_t end) {
    (void)part;
    const reset_job *job = opaque;
    for (; first < end; first += 64) {
        int32_t count = (int32_t)MSI_MIN(end - first, 64);
        uint64_t chosen = msi_low_bits(count); /* a bit for each of these slots */
        if (job->mask) chosen &= ~msi_match(job->mask + first, count, 0);
        for (; chosen; chosen &= chosen - 1)
            msi_advance_slot(job->batch, first + (size_t)msi_lowest_bit(chosen));
    }
    return MS_OK;
}

/* However few are chosen, a large batch is split as its steps are, so that each slot stays in one
 * core's cache. */
void ms_batch_reset(ms_batch *batch, const uint8_t *mask, const ms_host *host) {
    reset_job job = {batch, mask};
    int64_t nanoseconds =
        RESET_NANOSECONDS + (int64_t)batch->slots.cells / RESET_CELLS_PER_NANOSECOND;
    int parts = msi_count_parts(host, batch->size, nanoseconds);
    msi_run_parts(host, parts, batch->size, reset_range, &job);
}

int ms_batch_set_mines(ms_batch *batch, const uint8_t *mask, const int32_t *mines,
                       size_t mine_count, size_t *fault) {
    if (!msi_is_one_or_each(mine_count, batch->size))
        return msi_blame(MS_ERROR_ARGUMENT, batch->size, fault);
    int32_t room = ms_max_mines(&batch->options, NULL);
    int64_t nanoseconds = batch->deal_nanoseconds;
    int32_t *checked = batch->slots.actions; /* borrowed as scratch */
    memcpy(checked, batch->slots.next_mines, batch->size * sizeof *checked);
    for (size_t slot = 0; slot < batch->size; slot++) {
        if (mask && !mask[slot]) continue;
        checked[slot] = mines[msi_one_or_each(mine_count, slot)];
        if (checked[slot] < 0 || checked[slot] > room)
            return msi_blame(MS_ERROR_MINES, slot, fault);
        int64_t own_nanoseconds = msi_deal_nanoseconds(&batch->options, checked[slot]);
        nanoseconds = MSI_MAX(nanoseconds, own_nanoseconds);
    }
    memcpy(batch->slots.next_mines, checked, batch->size * sizeof *checked);
    batch->deal_nanoseconds = nanoseconds;
    return MS_OK;
}

void ms_batch_reseed(ms_batch *batch, uint64_t seed, uint64_t index, const ms_host *host) {
    batch->options.seed = seed;
    batch->options.index = index;
    /* The reset adds the batch's size to each index. */
    for (size_t slot = 0; slot < batch->size; slot++)
        batch->slots.indices[slot] = index + slot - batch->size;
    ms_batch_reset(batch, NULL, host);
}

size_t ms_batch_size(const ms_batch *batch) {
    return batch->size;
}

ms_options ms_batch_options(const ms_batch *batch) {
    return batch->options;
}

const uint8_t *ms_batch_statuses(const ms_batch *batch) {
    return batch->slots.statuses;
}

const uint8_t *ms_batch_origins(const ms_batch *batch) {
    return batch->slots.origins;
}

const int32_t *ms_batch_mines(const ms_batch *batch) {
    return batch->slots.mines;
}

const int32_t *ms_batch_next_mines(const ms_batch *batch) {
    return batch->slots.next_mines;
}

const int32_t *ms_batch_safe_left(const ms_batch *batch) {
    return batch->slots.safe_left;
}

const uint64_t *ms_batch_indices(const ms_batch *batch) {
    return batch->slots.indices;
}

const uint8_t *ms_batch_boards(const ms_batch *batch) {
    return batch->slots.boards;
}

const uint8_t *ms_batch_views(const ms_batch *batch) {
    return batch->slots.views;
}
