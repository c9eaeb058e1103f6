/* Many games side by side. A step first deals the boards that it needs, which can fail and be taken
 * back, and then moves, which cannot fail. */
#include "../base/host.h"
#include "../deal/generate.h"
#include "rules.h"

#include <stdlib.h>

/* Rough costs for a slot, for deciding whether threads would pay. */
enum { MOVE_NANOSECONDS = 30, RESET_NANOSECONDS = 8 };
enum { SLOTS_AHEAD = 8 };

/* What one thread needs to make moves. */
typedef struct {
    ms_flood *flood;
    ms_patch *patches;
} workspace;

struct ms_batch {
    ms_options options;
    size_t size, cells;
    uint64_t *indices;
    int32_t *safe_left, *actions;
    uint8_t *statuses, *views, *boards;
    workspace workspaces[MS_MOST_PARTS];
};

typedef struct {
    ms_batch *batch;
    const ms_host *host;
    int32_t *opened;
    const uint8_t *mask;
} batch_job;

MS_INLINE void load(const ms_batch *batch, size_t slot, ms_field *field) {
    field->options.index = batch->indices[slot];
    field->board = batch->boards + slot * batch->cells;
    field->view = batch->views + slot * batch->cells;
    field->safe_left = batch->safe_left[slot];
    field->status = (ms_status)batch->statuses[slot];
}

static void store(ms_batch *batch, size_t slot, const ms_field *field) {
    batch->safe_left[slot] = field->safe_left;
    batch->statuses[slot] = (uint8_t)field->status;
}

static bool is_unopened(const ms_batch *batch, size_t slot) {
    return ms_is_unopened(&batch->options, (ms_status)batch->statuses[slot],
                          batch->safe_left[slot]);
}

static void clear(ms_batch *batch, size_t slot) {
    memset(batch->views + slot * batch->cells, MS_HIDDEN, batch->cells);
    memset(batch->boards + slot * batch->cells, MS_HIDDEN, batch->cells);
    batch->safe_left[slot] = (int32_t)batch->cells - batch->options.mines;
    batch->statuses[slot] = MS_PLAYING;
}

int ms_batch_new(const ms_options *options, size_t size, ms_batch **out) {
    int error = size ? ms_check_game_options(options) : MS_ERROR_ARGUMENT;
    if (error) return error;
    size_t cells = (size_t)ms_cell_count(options);
    size_t slot_bytes = sizeof(uint64_t) + 2 * sizeof(int32_t) + 1 + 2 * cells;
    if (size > SIZE_MAX / 2 / slot_bytes) return MS_ERROR_MEMORY;
    ms_batch *batch = malloc(sizeof *batch + size * slot_bytes);
    if (!batch) return MS_ERROR_MEMORY;
    *batch = (ms_batch){.options = *options, .size = size, .cells = cells};
    batch->indices = (uint64_t *)(batch + 1);
    batch->safe_left = (int32_t *)(batch->indices + size);
    batch->actions = batch->safe_left + size;
    batch->views = (uint8_t *)(batch->actions + size);
    batch->boards = batch->views + size * cells;
    batch->statuses = batch->boards + size * cells;
    ms_batch_reseed(batch, options->seed, options->index, NULL);
    *out = batch;
    return MS_OK;
}

static int resume_slot(ms_batch *batch, size_t slot, const uint8_t *board, const uint8_t *view) {
    ms_field field = {.options = batch->options};
    load(batch, slot, &field);
    bool dealt = board[0] != MS_HIDDEN;
    if (dealt && ms_copy_board(field.options.rows, field.options.cols, board, field.board) !=
                     field.options.mines)
        return MS_ERROR_BOARD;
    int32_t flags = ms_adopt_view(&field, view);
    store(batch, slot, &field);
    return flags != 0 || dealt == is_unopened(batch, slot) ? MS_ERROR_VIEW : MS_OK;
}

int ms_batch_resume(const ms_options *options, size_t size, const uint64_t *indices,
                    const uint8_t *boards, const uint8_t *views, ms_batch **out) {
    ms_batch *batch = NULL;
    int error = ms_batch_new(options, size, &batch);
    for (size_t slot = 0; slot < size && !error; slot++) {
        batch->indices[slot] = indices[slot];
        error = resume_slot(batch, slot, boards + slot * batch->cells, views + slot * batch->cells);
    }
    if (error)
        ms_batch_free(batch);
    else
        *out = batch;
    return error;
}

void ms_batch_free(ms_batch *batch) {
    for (int part = 0; batch && part < MS_MOST_PARTS; part++) {
        free(batch->workspaces[part].flood);
        free(batch->workspaces[part].patches);
    }
    free(batch);
}

static bool prepare(workspace *space, const ms_options *options) {
    if (!space->flood) space->flood = ms_flood_new(options->rows, options->cols);
    if (!space->patches) space->patches = malloc(ms_patches_per_move(options) * sizeof(ms_patch));
    return space->flood && space->patches;
}

static int deal_range(void *opaque, int part, size_t first, size_t end) {
    (void)part;
    const batch_job *job = opaque;
    const ms_batch *batch = job->batch;
    ms_dealer dealer;
    ms_dealer_start(&dealer, &batch->options, job->host);
    int error = MS_OK;
    for (size_t slot = first; slot < end && !error; slot++)
        if (is_unopened(batch, slot))
            error = ms_dealer_order(&dealer, batch->indices[slot], batch->actions[slot],
                                    batch->boards + slot * batch->cells);
    return error ? error : ms_dealer_flush(&dealer);
}

static int move_range(void *opaque, int part, size_t first, size_t end) {
    const batch_job *job = opaque;
    ms_batch *batch = job->batch;
    ms_field field = {.options = batch->options, .flood = batch->workspaces[part].flood};
    for (size_t slot = first; slot < end; slot++) {
        /* The clicked cells lie anywhere, and a large batch is in no cache. */
        if (end - slot > SLOTS_AHEAD) {
            size_t coming =
                (slot + SLOTS_AHEAD) * batch->cells + (size_t)batch->actions[slot + SLOTS_AHEAD];
            MS_PREFETCH(batch->views + coming);
            MS_PREFETCH(batch->boards + coming);
        }
        load(batch, slot, &field);
        job->opened[slot] = 0;
        if (!ms_can_reveal(&field, batch->actions[slot])) continue;
        field.patches = batch->workspaces[part].patches;
        job->opened[slot] = ms_reveal(&field, batch->actions[slot], NULL);
        store(batch, slot, &field);
    }
    return MS_OK;
}

int ms_batch_step(ms_batch *batch, const int64_t *actions, int32_t *opened, const ms_host *host) {
    size_t unopened = 0;
    for (size_t slot = 0; slot < batch->size; slot++) {
        /* Checked in our copy, since another thread could change the caller's. */
        uint64_t action = (uint64_t)((const volatile int64_t *)actions)[slot];
        if (action >= batch->cells) return MS_ERROR_CELL;
        batch->actions[slot] = (int32_t)action;
        unopened += is_unopened(batch, slot);
    }
    int deal_parts = ms_count_parts(host, unopened, ms_deal_nanoseconds(&batch->options));
    int move_parts = ms_count_parts(host, batch->size, MOVE_NANOSECONDS);
    for (int part = 0; part < move_parts; part++)
        if (!prepare(&batch->workspaces[part], &batch->options)) return MS_ERROR_MEMORY;
    batch_job job = {batch, host, opened, NULL};
    int error = unopened ? ms_run_parts(host, deal_parts, batch->size, deal_range, &job) : MS_OK;
    if (!error) return ms_run_parts(host, move_parts, batch->size, move_range, &job);
    for (size_t slot = 0; slot < batch->size; slot++)
        if (is_unopened(batch, slot)) clear(batch, slot);
    return error;
}

static int reset_range(void *opaque, int part, size_t first, size_t end) {
    (void)part;
    const batch_job *job = opaque;
    for (size_t slot = first; slot < end; slot++) {
        if (job->mask && !job->mask[slot]) continue;
        job->batch->indices[slot] += job->batch->size;
        clear(job->batch, slot);
    }
    return MS_OK;
}

void ms_batch_reset(ms_batch *batch, const uint8_t *mask, const ms_host *host) {
    batch_job job = {batch, host, NULL, mask};
    size_t chosen = mask ? 0 : batch->size;
    for (size_t slot = 0; mask && slot < batch->size; slot++) chosen += mask[slot] != 0;
    int parts = ms_count_parts(host, chosen, RESET_NANOSECONDS + (int64_t)batch->cells / 16);
    ms_run_parts(host, parts, batch->size, reset_range, &job);
}

void ms_batch_reseed(ms_batch *batch, uint64_t seed, uint64_t index, const ms_host *host) {
    batch->options.seed = seed;
    batch->options.index = index;
    for (size_t slot = 0; slot < batch->size; slot++)
        batch->indices[slot] = index + slot - batch->size; /* the game before the first */
    ms_batch_reset(batch, NULL, host);
}

ms_options ms_batch_options(const ms_batch *batch) {
    return batch->options;
}

const uint8_t *ms_batch_statuses(const ms_batch *batch) {
    return batch->statuses;
}

const uint64_t *ms_batch_indices(const ms_batch *batch) {
    return batch->indices;
}

const uint8_t *ms_batch_boards(const ms_batch *batch) {
    return batch->boards;
}

const uint8_t *ms_batch_views(const ms_batch *batch) {
    return batch->views;
}
