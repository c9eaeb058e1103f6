#include "history.h"

#include "../base/grow.h"

bool msi_history_reserve(msi_history *history, size_t records, size_t patches) {
    if (!MSI_GROW(history->records, history->record_capacity, records)) return false;
    return MSI_GROW(history->patches, history->patch_capacity, patches);
}

msi_record msi_history_pop(msi_history *history) {
    msi_record record = history->records[--history->record_count];
    history->changed_end = history->patch_count;
    history->patch_count -= (size_t)record.patch_count;
    history->changed_first = history->patch_count;
    return record;
}

bool msi_history_copy(msi_history *copy, const msi_history *history) {
    size_t patches = MSI_MAX(history->patch_count, history->changed_end);
    /* One more of each, so that neither array is NULL. */
    if (!msi_history_reserve(copy, history->record_count + 1, patches + 1)) return false;
    memcpy(copy->records, history->records, history->record_count * sizeof *copy->records);
    memcpy(copy->patches, history->patches, patches * sizeof *copy->patches);
    copy->record_count = history->record_count;
    copy->patch_count = history->patch_count;
    copy->changed_first = history->changed_first;
    copy->changed_end = history->changed_end;
    return true;
}

void msi_history_release(msi_history *history) {
    free(history->records);
    free(history->patches);
}
