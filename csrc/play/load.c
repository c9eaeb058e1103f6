/* Putting positions in a batch's slots. All are tried on scratch grids before any slot changes. */
#include "../board/count.h"
#include "batch.h"

#include <stdlib.h>

enum { CELL_NANOSECONDS = 1 }; /* roughly, for deciding whether threads would pay */

typedef struct {
    msi_stack stack;
    ms_batch *batch;
    const size_t *slots; /* NULL for 0, 1, 2, ... */
    const uint8_t *boards, *views;
    size_t board_count, view_count; /* one for all, or one for each; no views means all hidden */
} load_job;

int32_t msi_copy_slot_board(ms_grid grid, const uint8_t *source, uint8_t *board) {
    int32_t mines = msi_copy_board(grid, source, board);
    return memchr(board, MS_SAFE, msi_area(grid)) ? MS_ERROR_BOARD : mines;
}

/* Checks position `index` of the job, and copies it into the field's grids. */
static int set_position(const load_job *job, size_t index, msi_field *field) {
    ms_options *options = &field->options;
    size_t cells = job->batch->slots.cells;
    const uint8_t *board = job->boards + msi_one_or_each(job->board_count, index) * cells;
    const uint8_t *view = NULL;
    if (job->view_count) view = job->views + msi_one_or_each(job->view_count, index) * cells;
    options->mines = msi_copy_slot_board(msi_grid_of(options), board, field->board);
    if (options->mines < 0) return options->mines;
    if (msi_safe_count(options) == 0) return MS_ERROR_MINES;
    int32_t flags = msi_adopt_view(field, view);
    if (flags < 0) return flags;
    if (flags > 0) { /* a batch has no flags */
        uint8_t *shown = field->view;
        for (size_t cell = 0; cell < cells; cell++)
            shown[cell] = shown[cell] == MS_FLAG ? MS_HIDDEN : shown[cell];
    }
    return MS_OK;
}

static void try_each(const void *opaque, msi_walk *walk) {
    const load_job *job = opaque;
    size_t cells = job->batch->slots.cells;
    uint8_t *scratch = malloc(2 * cells);
    if (!scratch) {
        walk->error = MS_ERROR_MEMORY;
        return;
    }
    msi_field field = {.options = job->batch->options, .board = scratch, .view = scratch + cells};
    while (msi_next_grid(walk)) walk->error = set_position(job, walk->at, &field);
    free(scratch);
}

static int load_range(void *opaque, int part, size_t first, size_t end) {
    (void)part;
    const load_job *job = opaque;
    ms_batch *batch = job->batch;
    msi_field field = {.options = batch->options};
    for (size_t index = first; index < end; index++) {
        size_t slot = job->slots ? job->slots[index] : index;
        msi_enter_slot(&batch->slots, slot, &field);
        set_position(job, index, &field);
        msi_leave_slot(&batch->slots, slot, &field);
        batch->slots.mines[slot] = field.options.mines;
        batch->slots.origins[slot] = MS_LOADED;
    }
    return MS_OK;
}

/* Each slot must exist, and be named only once. */
static int check_slots(ms_batch *batch, size_t count, const size_t *slots, size_t *fault) {
    int32_t *is_named = batch->slots.actions; /* borrowed as scratch */
    for (size_t i = 0; i < count; i++) {
        if (slots[i] >= batch->size) return msi_blame(MS_ERROR_ARGUMENT, i, fault);
        is_named[slots[i]] = false;
    }
    for (size_t i = 0; i < count; i++) {
        if (is_named[slots[i]]) return msi_blame(MS_ERROR_ARGUMENT, i, fault);
        is_named[slots[i]] = true;
    }
    return MS_OK;
}

int ms_batch_load(ms_batch *batch, size_t count, const size_t *slots, const uint8_t *boards,
                  size_t board_count, const uint8_t *views, size_t view_count, size_t *fault,
                  const ms_host *host) {
    int error = slots ? check_slots(batch, count, slots, fault) : MS_OK;
    if (error) return error;
    bool boards_fit = msi_is_one_or_each(board_count, count);
    bool views_fit = view_count == 0 || msi_is_one_or_each(view_count, count);
    if (count > batch->size || !boards_fit || !views_fit)
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    load_job job = {
        .stack = {msi_grid_of(&batch->options), count, host},
        .batch = batch,
        .slots = slots,
        .boards = boards,
        .views = views,
        .board_count = board_count,
        .view_count = view_count,
    };
    error = msi_run_stack(&job.stack, try_each, CELL_NANOSECONDS, fault);
    if (error) return error;
    int parts = msi_count_parts(host, count, CELL_NANOSECONDS * (int64_t)batch->slots.cells);
    return msi_run_parts(host, parts, count, load_range, &job);
}
