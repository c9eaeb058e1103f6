#include "history.h"

#include "../base/grow.h"

bool ms_history_reserve(ms_history *history, size_t records, size_t patches) {
    return MS_GROW(history->records, history->record_capacity, records) &&
           MS_GROW(history->patches, history->patch_capacity, patches);
}

ms_record ms_history_pop(ms_history *history) {
    ms_record record = history->records[--history->record_count];
    history->changed_end = history->patch_count;
    history->changed_first = history->patch_count -= (size_t)record.patch_count;
    return record;
}

bool ms_history_copy(ms_history *copy, const ms_history *history) {
    size_t patches = MS_MAX(history->patch_count, history->changed_end);
    if (!ms_history_reserve(copy, history->record_count + 1, patches + 1)) return false;
    memcpy(copy->records, history->records, history->record_count * sizeof *copy->records);
    memcpy(copy->patches, history->patches, patches * sizeof *copy->patches);
    copy->record_count = history->record_count;
    copy->patch_count = history->patch_count;
    copy->changed_first = history->changed_first;
    copy->changed_end = history->changed_end;
    return true;
}

void ms_history_release(ms_history *history) {
    free(history->records);
    free(history->patches);
}
