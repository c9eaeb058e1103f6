#include "episodes.h"

#include "batch.h"

/* Cells and slots are handled in groups, with one bit of a word for each. */
enum { GROUP = 64 };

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

/* Moves the one of each cell in a patch from the plane of MS_HIDDEN to the plane of the cell's
   code, or back if `hide`. A hole is on no plane. */
MSI_INLINE void update_planes(void *planes, msi_item item, const uint8_t *view, size_t cells,
                              msi_patch patch, bool hide) {
    for (; patch.bits; patch.bits &= patch.bits - 1) {
        size_t cell = (size_t)(patch.word * GROUP + msi_lowest_bit(patch.bits));
        if (MSI_RARELY(view[cell] == MS_VOID)) continue;
        size_t shown = view[cell]; /* a batch has no flags, so every other code has a plane */
        size_t old_plane = hide ? shown : MS_HIDDEN;
        size_t new_plane = hide ? MS_HIDDEN : shown;
        msi_set_item(planes, old_plane * cells + cell, item.size, 0);
        msi_set_item(planes, new_plane * cells + cell, item.size, item.one);
    }
}

/* Rewrites a mask where a patch lies. A fixed length compiles to a few vector instructions, so the
   grid's last group starts early rather than being short. */
MSI_INLINE void update_mask(uint8_t *mask, const uint8_t *view, size_t cells, msi_patch patch) {
    if (cells < GROUP) {
        write_mask(mask, view, cells);
        return;
    }
    size_t first = MSI_MIN((size_t)patch.word * GROUP, cells - GROUP);
    write_mask(mask + first, view + first, GROUP);
}

/* Shows the cells of a cascade in the kept masks and planes. */
static void after_spread(const void *context, size_t slot, const msi_patch *patch,
                         const msi_patch *end) {
    const step_job *job = context;
    const msi_episodes *episodes = &job->episodes;
    if (!episodes->kept) return;
    size_t cells = job->batch->slots.cells;
    const uint8_t *view = job->batch->slots.views + slot * cells;
    for (; patch < end; patch++) {
        if (episodes->masks) update_mask(episodes->masks + slot * cells, view, cells, *patch);
        if (episodes->planes)
            update_planes(planes_of(episodes, cells, slot), episodes->item, view, cells, *patch,
                          false);
    }
}

/* A click on a hole is stored as a negative action. Cell 0 stands in for it, which is harmless. */
MSI_INLINE int32_t clicked_cell(const msi_slots *slots, size_t slot) {
    return MSI_MAX(slots->actions[slot], 0);
}

/* Shows each clicked cell in the kept masks and planes. Writing it is cheaper than asking whether
   it changed. The structs are copies, so that the compiler knows that no store changes them. */
static void show_clicks(msi_episodes episodes, msi_slots slots, size_t first, size_t end) {
    size_t cells = slots.cells;
    if (episodes.masks) {
        for (size_t slot = first; slot < end; slot++) {
            size_t at = slot * cells + (size_t)clicked_cell(&slots, slot);
            episodes.masks[at] = slots.views[at] == MS_HIDDEN;
        }
    }
    if (episodes.planes) {
        for (size_t slot = first; slot < end; slot++) {
            int32_t cell = clicked_cell(&slots, slot);
            msi_patch click = {MSI_BIT(cell), cell / GROUP};
            update_planes(planes_of(&episodes, cells, slot), episodes.item,
                          slots.views + slot * cells, cells, click, false);
        }
    }
}

/* Makes a slot's planes those of a new game, by touching only the cells that are open. */
MSI_INLINE void hide_open_cells(void *planes, msi_item item, const uint8_t *view, size_t cells) {
    for (size_t first = 0; first < cells; first += GROUP) {
        int32_t rest = (int32_t)(cells - first);
        uint64_t hidden = msi_match(view + first, rest, MS_HIDDEN);
        msi_patch open = {msi_low_bits(rest) & ~hidden, (int32_t)(first / GROUP)};
        update_planes(planes, item, view, cells, open, true);
    }
}

static void restart(const step_job *job, size_t slot) {
    const msi_episodes *episodes = &job->episodes;
    size_t cells = job->batch->slots.cells;
    const uint8_t *view = job->batch->slots.views + slot * cells;
    if (episodes->restart == MSI_RESTART_SAME_STEP) {
        memcpy(episodes->final_views + slot * cells, view, cells);
    } else { /* the episode ended a step ago, so this step's action counts for nothing */
        episodes->rewards[slot] = 0;
        episodes->terminated[slot] = false;
        episodes->truncated[slot] = false;
        episodes->won[slot] = false;
    }
    if (episodes->kept && episodes->planes)
        hide_open_cells(planes_of(episodes, cells, slot), episodes->item, view, cells);
    msi_advance_slot(job->batch, slot);
    if (episodes->kept && episodes->masks) write_mask(episodes->masks + slot * cells, view, cells);
    episodes->steps[slot] = 0;
    episodes->wasted_clicks[slot] = 0;
    episodes->ended[slot] = false;
}

/* Writes the reward and the outcome of slots `first` to `end` - 1. `opened` and `old_statuses`
   start at `first`. Tables and `|` stand in for branches, which random play would mispredict. */
static void score(msi_episodes episodes, msi_slots slots, int32_t playable, size_t first,
                  size_t end, const int32_t *opened, const uint8_t *old_statuses) {
    const double reward_for_ending[] = {
        [MS_PLAYING] = 0, [MS_WON] = episodes.reward_win, [MS_LOST] = episodes.reward_mine};
    const double reward_for_waste[] = {[false] = 0, [true] = episodes.reward_wasted};
    for (size_t slot = first; slot < end; slot++) {
        int32_t newly_open = opened[slot - first];
        uint8_t status = slots.statuses[slot];
        /* MS_PLAYING is 0, so this is the status if the game has just ended, and 0 otherwise. */
        int ending = status ^ old_statuses[slot - first];
        bool wasted = (newly_open == 0) & (status == MS_PLAYING);
        double reward_per_cell = episodes.reward_progress / (playable - slots.mines[slot]);
        episodes.rewards[slot] =
            newly_open * reward_per_cell + reward_for_ending[ending] + reward_for_waste[wasted];

        int64_t steps = episodes.steps[slot] + 1;
        int64_t wasted_clicks = episodes.wasted_clicks[slot] + wasted;
        episodes.steps[slot] = steps;
        episodes.wasted_clicks[slot] = wasted_clicks;

        bool terminated = status != MS_PLAYING;
        bool truncated =
            (wasted_clicks >= episodes.max_wasted_clicks) | (steps >= episodes.max_steps);
        episodes.terminated[slot] = terminated;
        episodes.truncated[slot] = truncated;
        episodes.won[slot] = status == MS_WON;
        episodes.ended[slot] = terminated | truncated;
    }
}

/* A bit for each slot of a group whose episode has ended. */
MSI_INLINE uint64_t ended_slots(const msi_episodes *episodes, size_t first, size_t end) {
    int32_t count = (int32_t)(end - first);
    return msi_low_bits(count) & ~msi_match(episodes->ended + first, count, false);
}

static void after_moves(const void *context, size_t first, size_t end, const int32_t *opened,
                        const uint8_t *old_statuses) {
    const step_job *job = context;
    const msi_episodes *episodes = &job->episodes;
    const msi_slots *slots = &job->batch->slots;
    int32_t playable = msi_playable(msi_grid_of(&job->batch->options));
    if (episodes->kept) show_clicks(*episodes, *slots, first, end);
    for (size_t group = first; group < end; group += GROUP) {
        size_t group_end = MSI_MIN(group + GROUP, end);
        size_t done = group - first;
        uint64_t due = 0; /* the slots to restart */
        if (episodes->restart == MSI_RESTART_NEXT_STEP)
            due = ended_slots(episodes, group, group_end);
        score(*episodes, *slots, playable, group, group_end, opened + done, old_statuses + done);
        if (episodes->restart == MSI_RESTART_SAME_STEP)
            due = ended_slots(episodes, group, group_end);
        for (; due; due &= due - 1) restart(job, group + (size_t)msi_lowest_bit(due));
    }
    if (!episodes->kept)
        for (size_t slot = first; slot < end; slot++) observe(episodes, slots, slot);
}

int msi_episodes_step(const msi_episodes *episodes, ms_batch *batch, const int64_t *actions,
                      size_t *fault, const ms_host *host) {
    step_job job = {*episodes, batch};
    msi_watcher watcher = {after_spread, after_moves, &job};
    return msi_batch_step_watched(batch, actions, NULL, NULL, &watcher, fault, host);
}
