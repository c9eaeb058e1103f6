/* The step of a reinforcement-learning environment, on a batch. The binding alone calls it. */
#ifndef MSI_EPISODES_H
#define MSI_EPISODES_H

#include "../board/planes.h"

/* When an episode that has ended starts again: Gymnasium's autoreset modes. */
typedef enum { MSI_RESTART_NEVER, MSI_RESTART_NEXT_STEP, MSI_RESTART_SAME_STEP } msi_restart;

typedef struct {
    double reward_progress, reward_win, reward_mine, reward_wasted;
    int64_t max_wasted_clicks, max_steps;
    msi_restart restart;

    /* For each slot, kept from step to step. */
    int64_t *steps, *wasted_clicks;
    uint8_t *ended;

    /* The views in other forms, or NULL. A mask has a 1 for each hidden cell. */
    uint8_t *masks, *planes;
    msi_item item; /* the type of the planes' items */
    bool kept;     /* whether both still hold the last step, so that only changes are written */

    /* For each slot, written by a step. */
    double *rewards;
    uint8_t *terminated, *truncated, *won;
    uint8_t *final_views; /* with MSI_RESTART_SAME_STEP, the last view of an episode that ended */
} msi_episodes;

/* Moves, scores, and restarts as `restart` says. Errors are those of ms_batch_step_where. */
int msi_episodes_step(const msi_episodes *episodes, ms_batch *batch, const int64_t *actions,
                      size_t *fault, const ms_host *host);

/* Writes the masks and planes of the slots whose `where` is not 0; with NULL, of all. */
void msi_episodes_observe(const msi_episodes *episodes, const ms_batch *batch,
                          const uint8_t *where);

#endif
