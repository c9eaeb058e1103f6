/* Steps of a few clues, which grading and explaining both look for. */
#ifndef MSI_STEPS_H
#define MSI_STEPS_H

#include "solver.h"

enum { MSI_FEW_CLUES = 3 };

/* Up to MSI_FEW_CLUES clues, the total included, and what they decide. A cell's "box" has a bit for
 * each of the clues that count it, with the total's last. */
typedef struct {
    int32_t numbers[MSI_FEW_CLUES];
    int number_count;
    bool total;

    unsigned mined, safe; /* a bit for each box that is so decided */
    int spot_count;       /* of the unknown spots beside the numbers */
    int32_t spots[MSI_FEW_CLUES * MS_MAX_NEIGHBORS];
    uint8_t boxes[MSI_FEW_CLUES * MS_MAX_NEIGHBORS];
} msi_small_step;

/* Given a step's clues, fills in the rest. Returns whether they decide anything. */
bool msi_weigh_step(msi_solver *solver, msi_small_step *step);

/* Decides those cells, without propagating. */
void msi_take_step(msi_solver *solver, const msi_small_step *step);

/* Each looks for a step of `size` clues that decides anything, or if `safe`, a safe cell. The first
 * takes a number and others that overlap it, and the second the total and some of these numbers. */
bool msi_find_step_around(msi_solver *solver, int32_t centre, int size, bool safe,
                          msi_small_step *step);
bool msi_find_step_with_total(msi_solver *solver, const int32_t *numbers, int32_t count, int size,
                              bool safe, msi_small_step *step);

/* False if the total is too far from both its extremes to help so many numbers. */
MSI_INLINE bool msi_total_can_help(const msi_position *position, int64_t numbers) {
    int32_t margin = MSI_MIN(position->mines_left, position->unknown_count - position->mines_left);
    return margin <= MS_MAX_NEIGHBORS * numbers;
}

/* Decides all that these numbers imply, with the total or without, and does not propagate. Each of
 * their unknown cells must know no other clue. Returns an error or MS_OK. */
int msi_take_large_step(msi_solver *solver, int32_t *numbers, int32_t count, bool total);

#endif
