/* The step of a reinforcement-learning environment, on a batch. The binding alone calls it. */
#ifndef MSI_EPISODES_H
#define MSI_EPISODES_H

#include "../board/planes.h"

typedef enum { MSI_RESTART_NEVER, MSI_RESTART_NEXT_STEP, MSI_RESTART_SAME_STEP } msi_restart;

typedef struct {
    double reward_progress, reward_win, reward_mine, reward_wasted;
    int64_t max_wasted_clicks, max_steps;
    msi_restart restart;

    /* For each slot, kept from step to step. */
    int64_t *steps, *wasted_clicks;
    uint8_t *ended;

    /* The views in other forms, or NULL. If they are kept, only what changes is written. */
    uint8_t *masks, *planes;
    msi_item item;
    bool kept;

    /* For each slot, written by a step. MSI_RESTART_SAME_STEP writes the views that it ends. */
    double *rewards;
    uint8_t *terminated, *truncated, *won, *final_views;
} msi_episodes;

/* Moves, scores, and restarts as `restart` says. Errors are those of ms_batch_step_where. */
int msi_episodes_step(const msi_episodes *episodes, ms_batch *batch, const int64_t *actions,
                      size_t *fault, const ms_host *host);

/* Writes the masks and planes of the slots whose `where` is not 0; with NULL, of all. */
void msi_episodes_observe(const msi_episodes *episodes, const ms_batch *batch,
                          const uint8_t *where);

#endif
