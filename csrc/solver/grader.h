/* Grades a real board by playing it with the easiest steps that will do:
 *
 *     MS_EASY     one number at a time
 *     MS_MEDIUM   up to two clues, where the total of mines counts as a clue
 *     MS_HARD     three clues
 *     MS_EXTREME  any number of clues
 *
 * Each kind of step is tried only around the numbers that have changed since it was last tried, so
 * the cost is in proportion to the board. */
#ifndef MSI_GRADER_H
#define MSI_GRADER_H

#include "../base/ranked.h"
#include "agenda.h"
#include "steps.h"

typedef struct {
    msi_solver solver;
    const uint8_t *board;
    ms_difficulty allowed; /* the hardest kind of step that it may take */
    ms_difficulty needed;  /* the hardest that it has taken */
    int32_t seen;          /* how many of the position's decided spots it has dealt with */

    /* These sets of spots are up to date whenever the grader is stuck. */
    msi_ranked numbers;      /* the numbers that have undecided neighbours */
    msi_ranked undecided[2]; /* [false] the undecided safe cells, [true] the undecided mines */

    msi_agendas agendas;
    int32_t *scratch; /* room for a spot for each cell */
    uint64_t *memory; /* one allocation, for all the sets and lists */
} msi_grader;

/* The grid must be checked. Release the grader even if this fails. */
int msi_grader_init(msi_grader *grader, ms_grid grid, const ms_host *host);
void msi_grader_release(msi_grader *grader);

/* Begins at cell `start`, which must be safe. `mines` may be MS_NO_TOTAL. */
void msi_grader_start(msi_grader *grader, const uint8_t *board, int32_t mines, int32_t start,
                      ms_difficulty allowed);

/* Begins with the open cells of a view, which must be one of this board. */
void msi_grader_start_from(msi_grader *grader, const uint8_t *board, int32_t mines,
                           const uint8_t *view, ms_difficulty allowed);

/* Takes steps until none is left. Returns whether the board is cleared, or an error. */
int msi_grader_run(msi_grader *grader);

/* Tells it that a mine of the board has moved from one undecided spot to another. */
void msi_grader_move_mine(msi_grader *grader, int32_t from, int32_t to);

#endif
