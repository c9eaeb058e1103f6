/* A game's moves and the cells that each changed: what undo and `changed` are built from.
 *
 * The patches of all moves lie end to end. After three moves and an undo:
 *
 *     patches   | move 0 | move 1 |  move 2, undone  |  free
 *                                 ^ patch_count      ^ changed_end
 *                                 ^ changed_first
 */
#ifndef MSI_HISTORY_H
#define MSI_HISTORY_H

#include "../base/platform.h"
#include "patch.h"

#include <string.h>

/* One move. */
typedef struct {
    uint8_t kind; /* an ms_move_kind */
    uint8_t mines_hit;
    int32_t cell;
    int32_t opened; /* safe cells */
    int32_t patch_count;
} msi_record;

typedef struct {
    msi_record *records;
    msi_patch *patches;
    size_t record_count, record_capacity;
    size_t patch_count, patch_capacity;
    /* The patches of the last call. After an undo or a reset they lie beyond patch_count. */
    size_t changed_first, changed_end;
} msi_history;

/* Makes room for this many records and patches in all. False if memory runs out. */
bool msi_history_reserve(msi_history *history, size_t records, size_t patches);

/* Where a move may write up to `patches` patches, or NULL if memory runs out. That is past those
 * of the last call, which a failed move must leave alone. */
MSI_INLINE msi_patch *msi_history_begin(msi_history *history, size_t patches) {
    size_t first = MSI_MAX(history->patch_count, history->changed_end);
    bool full = history->record_count == history->record_capacity ||
                first + patches > history->patch_capacity;
    if (MSI_RARELY(full)) {
        if (!msi_history_reserve(history, history->record_count + 1, first + patches)) return NULL;
    }
    return history->patches + first;
}

MSI_INLINE void msi_history_nothing_changed(msi_history *history) {
    history->changed_first = 0;
    history->changed_end = 0;
}

/* Ends the move whose patches start at `written`. One that has none is not recorded. */
MSI_INLINE void msi_history_commit(msi_history *history, msi_record record,
                                   const msi_patch *written) {
    msi_patch *home = history->patches + history->patch_count;
    /* After an undo or a reset, msi_history_begin left a gap. */
    if (written != home) memmove(home, written, (size_t)record.patch_count * sizeof *home);
    history->changed_first = history->patch_count;
    history->patch_count += (size_t)record.patch_count;
    history->changed_end = history->patch_count;
    if (record.patch_count) history->records[history->record_count++] = record;
}

/* Whether the last call was a move that changed something: the last record. */
MSI_INLINE bool msi_history_just_moved(const msi_history *history) {
    bool changed = history->changed_first < history->changed_end;
    return changed && history->changed_end == history->patch_count;
}

/* Forgets the last record, whose patches become those of the last call. There must be one. */
msi_record msi_history_pop(msi_history *history);

/* Fills an empty history. False if memory runs out. */
bool msi_history_copy(msi_history *copy, const msi_history *history);

void msi_history_release(msi_history *history);

#endif
