/* Playing a real board by the easiest steps that will do. Each kind of step is tried only around
 * the numbers that have changed since it was last tried, so the cost is in proportion to the board.
 */
#ifndef MSI_GRADER_H
#define MSI_GRADER_H

#include "../base/ranked.h"
#include "steps.h"

/* Spots that wait for steps of MS_MEDIUM, MS_HARD and MS_EXTREME, each spot once. */
typedef struct {
    int32_t *spots, count;
} msi_agenda;

typedef struct {
    msi_solver solver;
    const uint8_t *board;
    ms_difficulty allowed, needed;
    int32_t seen; /* the decided spots up to this one are open, or mines */
    /* When it is stuck: the numbers beside undecided cells; the undecided safe cells, and mines. */
    msi_ranked numbers, undecided[2];
    msi_agenda agendas[MS_EXTREME + 1];
    uint8_t *listed; /* for each spot, a bit for each agenda that it is on */
    int32_t *scratch;
    uint64_t *memory;
} msi_grader;

/* The grid must be checked. Release the grader even if this fails. */
int msi_grader_init(msi_grader *grader, ms_grid grid, const ms_host *host);
void msi_grader_release(msi_grader *grader);

/* Begins at cell `start`, which must be safe. */
void msi_grader_start(msi_grader *grader, const uint8_t *board, int32_t mines, int32_t start,
                      ms_difficulty allowed);

/* Takes steps until none is left. Returns whether the board is cleared, or an error. */
int msi_grader_run(msi_grader *grader);

/* Tells it that a mine of the board has moved from one undecided spot to another. */
void msi_grader_move_mine(msi_grader *grader, int32_t from, int32_t to);

#endif
