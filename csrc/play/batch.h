/* Many games side by side: their state (batch.c), their step (step.c), and loading (load.c). */
#ifndef MSI_BATCH_H
#define MSI_BATCH_H

#include "../base/stack.h"
#include "rules.h"

/* What one thread needs to make moves. */
typedef struct {
    msi_flood flood;
    msi_patch patches[];
} msi_workspace;

/* Arrays with an entry or a grid for each slot. A hot loop works on a copy of this struct.
 * Otherwise the compiler would have to read the pointers again after every byte that the loop
 * writes. */
typedef struct {
    size_t cells; /* in one grid */
    uint64_t *indices;
    int32_t *mines, *next_mines; /* of its present game, and of its later ones */
    int32_t *safe_left;
    int32_t *actions;        /* scratch: a step's checked actions */
    uint8_t *views, *boards; /* a board is all hidden until it is dealt */
    uint8_t *statuses, *origins;
} msi_slots;

struct ms_batch {
    ms_options options; /* but each slot has its own mines and index */
    ms_geometry *geometry;
    size_t size;
    int64_t deal_nanoseconds; /* for the costliest number of mines that it has been given */
    msi_slots slots;          /* in one block that follows this struct */
    msi_workspace *workspaces[MSI_MOST_PARTS];
};

MSI_INLINE uint8_t *msi_slot_board(const msi_slots *slots, size_t slot) {
    return slots->boards + slot * slots->cells;
}

MSI_INLINE uint8_t *msi_slot_view(const msi_slots *slots, size_t slot) {
    return slots->views + slot * slots->cells;
}

/* Points a field, which has the batch's options, at a slot. */
MSI_INLINE void msi_enter_slot(const msi_slots *slots, size_t slot, msi_field *field) {
    field->options.index = slots->indices[slot];
    field->board = msi_slot_board(slots, slot);
    field->view = msi_slot_view(slots, slot);
    field->safe_left = slots->safe_left[slot];
    field->status = (ms_status)slots->statuses[slot];
    field->lives_left = (field->status != MS_LOST); /* a slot has one life */
}

/* Stores in the slot what a move changed in the field. */
MSI_INLINE void msi_leave_slot(const msi_slots *slots, size_t slot, const msi_field *field) {
    slots->safe_left[slot] = field->safe_left;
    slots->statuses[slot] = (uint8_t)field->status;
}

/* What is stored of a batch: an entry or a grid for each slot. */
typedef struct {
    const uint64_t *indices;
    const uint8_t *boards, *views;
    const uint8_t *loaded;             /* not 0 for a loaded position; NULL is none */
    const int32_t *mines, *next_mines; /* both NULL for the options' number everywhere */
} msi_stored_slots;

/* As ms_batch_resume, with loaded positions and each slot's numbers of mines. */
int msi_batch_from_stored(const ms_options *options, size_t size, const msi_stored_slots *stored,
                          ms_batch **batch);

/* Starts the slot's next game. */
void msi_advance_slot(ms_batch *batch, size_t slot);

/* Callbacks that follow a step's progress. They run on the threads that make the moves. */
typedef struct {
    /* Called after each move that may have opened more than its own cell, with its patches. */
    void (*spread)(const void *context, size_t slot, const msi_patch *patches,
                   const msi_patch *end);
    /* Slots `first` to `end` - 1 have moved. The arrays start at `first`. */
    void (*moved)(const void *context, size_t first, size_t end, const int32_t *opened,
                  const uint8_t *old_statuses);
    const void *context;
} msi_watcher;

/* As ms_batch_step_where. With a watcher, `opened` may be NULL. */
int msi_batch_step_watched(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                           int32_t *opened, const msi_watcher *watcher, size_t *fault,
                           const ms_host *host);

/* As msi_copy_board, but it refuses MS_SAFE, which no batch takes. */
int32_t msi_copy_slot_board(ms_grid grid, const uint8_t *source, uint8_t *board);

#endif
