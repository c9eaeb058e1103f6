#include "episodes.h"

#include "batch.h"

typedef struct {
    msi_episodes episodes;
    ms_batch *batch;
} step_job;

static void *planes_of(const msi_episodes *episodes, size_t cells, size_t slot) {
    return episodes->planes + slot * MS_PLANES * cells * episodes->item.size;
}

MSI_INLINE void write_mask(uint8_t *MSI_RESTRICT mask, const uint8_t *MSI_RESTRICT view,
                           size_t cells) {
    for (size_t cell = 0; cell < cells; cell++) mask[cell] = view[cell] == MS_HIDDEN;
}

static void observe(const msi_episodes *episodes, const msi_slots *slots, size_t slot) {
    size_t cells = slots->cells;
    const uint8_t *view = slots->views + slot * cells;
    if (episodes->planes)
        msi_write_planes(view, cells, episodes->item, planes_of(episodes, cells, slot));
    if (episodes->masks) write_mask(episodes->masks + slot * cells, view, cells);
}

void msi_episodes_observe(const msi_episodes *episodes, const ms_batch *batch,
                          const uint8_t *where) {
    for (size_t slot = 0; slot < batch->size; slot++)
        if (!where || where[slot]) observe(episodes, &batch->slots, slot);
}

/* Marks a patch of cells in a slot's planes as what the view shows, or as hidden again. */
MSI_INLINE void mark(void *planes, msi_item item, const uint8_t *view, size_t cells,
                     msi_patch patch, bool hidden) {
    for (; patch.bits; patch.bits &= patch.bits - 1) {
        size_t cell = (size_t)(patch.word * 64 + msi_lowest_bit(patch.bits));
        if (MSI_RARELY(view[cell] == MS_VOID)) continue;
        size_t shown = MSI_MIN(view[cell], MS_HIDDEN);
        msi_set_item(planes, (hidden ? shown : MS_HIDDEN) * cells + cell, item.size, 0);
        msi_set_item(planes, (hidden ? MS_HIDDEN : shown) * cells + cell, item.size, item.one);
    }
}

static void after_spread(const void *context, size_t slot, const msi_patch *patch,
                         const msi_patch *end) {
    const step_job *job = context;
    const msi_episodes *episodes = &job->episodes;
    size_t cells = job->batch->slots.cells;
    const uint8_t *view = job->batch->slots.views + slot * cells;
    for (; episodes->kept && patch < end; patch++) {
        size_t first = (size_t)patch->word * 64;
        if (episodes->masks && cells >= 64) /* a fixed length makes a few vectors of it */
            write_mask(episodes->masks + slot * cells + MSI_MIN(first, cells - 64),
                       view + MSI_MIN(first, cells - 64), 64);
        else if (episodes->masks)
            write_mask(episodes->masks + slot * cells, view, cells);
        if (episodes->planes)
            mark(planes_of(episodes, cells, slot), episodes->item, view, cells, *patch, false);
    }
}

/* Each clicked cell is marked, changed or not, which is cheaper than asking. */
static void mark_clicks(msi_episodes episodes, msi_slots slots, size_t first, size_t end) {
    size_t cells = slots.cells;
    for (size_t slot = first; episodes.masks && slot < end; slot++) {
        size_t at = slot * cells + (size_t)MSI_MAX(slots.actions[slot], 0);
        episodes.masks[at] = slots.views[at] == MS_HIDDEN;
    }
    for (size_t slot = first; episodes.planes && slot < end; slot++) {
        int32_t cell = MSI_MAX(slots.actions[slot], 0); /* a click on a hole sits out */
        msi_patch click = {MSI_BIT(cell), cell / 64};
        mark(planes_of(&episodes, cells, slot), episodes.item, slots.views + slot * cells, cells,
             click, false);
    }
}

static void restart(const step_job *job, size_t slot) {
    const msi_episodes *episodes = &job->episodes;
    size_t cells = job->batch->slots.cells;
    const uint8_t *view = job->batch->slots.views + slot * cells;
    if (episodes->restart == MSI_RESTART_SAME_STEP) {
        memcpy(episodes->final_views + slot * cells, view, cells);
    } else {
        episodes->rewards[slot] = 0;
        episodes->terminated[slot] = episodes->truncated[slot] = episodes->won[slot] = false;
    }
    for (size_t first = 0; episodes->kept && episodes->planes && first < cells; first += 64) {
        int32_t rest = (int32_t)(cells - first);
        msi_patch open = {msi_low_bits(rest) & ~msi_match(view + first, rest, MS_HIDDEN),
                          (int32_t)(first / 64)};
        mark(planes_of(episodes, cells, slot), episodes->item, view, cells, open, true);
    }
    msi_advance_slot(job->batch, slot);
    if (episodes->kept && episodes->masks) write_mask(episodes->masks + slot * cells, view, cells);
    episodes->steps[slot] = episodes->wasted_clicks[slot] = 0;
    episodes->ended[slot] = false;
}

/* Scores up to 64 slots, and returns a bit for each that is to restart now. */
static uint64_t score(msi_episodes rules, msi_slots slots, int32_t playable, size_t first,
                      size_t end, const int32_t *opened, const uint8_t *old_statuses) {
    const double endings[] = {[MS_WON] = rules.reward_win, [MS_LOST] = rules.reward_mine};
    const double waste[] = {0, rules.reward_wasted};
    int32_t count = (int32_t)(end - first);
    uint64_t going_on = msi_match(rules.ended + first, count, false);
    for (size_t slot = first, i = 0; slot < end; slot++, i++) {
        uint8_t status = slots.statuses[slot];
        bool wasted = (opened[i] == 0) & (status == MS_PLAYING);
        double per_cell = rules.reward_progress / (playable - slots.mines[slot]);
        rules.rewards[slot] =
            opened[i] * per_cell + endings[status ^ old_statuses[i]] + waste[wasted];
        int64_t wasted_clicks = rules.wasted_clicks[slot] += wasted, steps = ++rules.steps[slot];
        bool truncated = (wasted_clicks >= rules.max_wasted_clicks) | (steps >= rules.max_steps);
        rules.terminated[slot] = status != MS_PLAYING;
        rules.truncated[slot] = truncated;
        rules.won[slot] = status == MS_WON;
        rules.ended[slot] = (status != MS_PLAYING) | truncated;
    }
    if (rules.restart == MSI_RESTART_SAME_STEP)
        going_on = msi_match(rules.ended + first, count, false);
    return rules.restart == MSI_RESTART_NEVER ? 0 : msi_low_bits(count) & ~going_on;
}

static void after_moves(const void *context, size_t first, size_t end, const int32_t *opened,
                        const uint8_t *old_statuses) {
    const step_job *job = context;
    const msi_episodes *episodes = &job->episodes;
    const msi_slots *slots = &job->batch->slots;
    if (episodes->kept) mark_clicks(*episodes, *slots, first, end);
    for (size_t i = 0; first + i < end; i += 64) {
        uint64_t due = score(*episodes, *slots, msi_playable(msi_grid_of(&job->batch->options)),
                             first + i, MSI_MIN(first + i + 64, end), opened + i, old_statuses + i);
        for (; due; due &= due - 1) restart(job, first + i + (size_t)msi_lowest_bit(due));
    }
    for (size_t slot = first; !episodes->kept && slot < end; slot++) observe(episodes, slots, slot);
}

int msi_episodes_step(const msi_episodes *episodes, ms_batch *batch, const int64_t *actions,
                      size_t *fault, const ms_host *host) {
    step_job job = {*episodes, batch};
    msi_watcher watcher = {after_spread, after_moves, &job};
    return msi_batch_step_watched(batch, actions, NULL, NULL, &watcher, fault, host);
}
