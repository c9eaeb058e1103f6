/* A game's moves and the cells that each changed: what undo and `changed` are built from. */
#ifndef MS_HISTORY_H
#define MS_HISTORY_H

#include "../base/platform.h"
#include "flood.h"

#include <string.h>

typedef struct {
    uint8_t kind, mines_hit;
    int32_t cell;
    int32_t opened; /* safe cells */
    int32_t patch_count;
} ms_record;

typedef struct {
    ms_record *records;
    ms_patch *patches;
    size_t record_count, record_capacity, patch_count, patch_capacity;
    /* The patches of the last call. After an undo or a reset they lie beyond patch_count. */
    size_t changed_first, changed_end;
} ms_history;

/* Makes room for this many records and patches in all. False if memory runs out. */
bool ms_history_reserve(ms_history *history, size_t records, size_t patches);

/* Where a move may write up to `patches` patches, or NULL if memory runs out. That is past those
 * of the last call, which a failed move must leave alone. */
MS_INLINE ms_patch *ms_history_begin(ms_history *history, size_t patches) {
    size_t first = MS_MAX(history->patch_count, history->changed_end);
    bool full = history->record_count == history->record_capacity ||
                first + patches > history->patch_capacity;
    if (MS_RARELY(full) && !ms_history_reserve(history, history->record_count + 1, first + patches))
        return NULL;
    return history->patches + first;
}

MS_INLINE void ms_history_nothing_changed(ms_history *history) {
    history->changed_first = history->changed_end = 0;
}

/* Ends the move whose patches start at `written`. One that has none is not recorded. */
MS_INLINE void ms_history_commit(ms_history *history, ms_record record, const ms_patch *written) {
    ms_patch *home = history->patches + history->patch_count;
    if (written != home) memmove(home, written, (size_t)record.patch_count * sizeof *home);
    history->changed_first = history->patch_count;
    history->changed_end = history->patch_count += (size_t)record.patch_count;
    if (record.patch_count) history->records[history->record_count++] = record;
}

/* Forgets the last record, whose patches become those of the last call. There must be one. */
ms_record ms_history_pop(ms_history *history);

/* Fills an empty history. False if memory runs out. */
bool ms_history_copy(ms_history *copy, const ms_history *history);

void ms_history_release(ms_history *history);

#endif
