/* Steps of a few clues, which grading and explaining both look for. */
#ifndef MS_STEPS_H
#define MS_STEPS_H

#include "solver.h"

enum { MS_FEW_CLUES = 3 };

/* Up to MS_FEW_CLUES clues, the total included, and what they decide. A cell's "box" has a bit for
 * each of the clues that count it, with the total's last. */
typedef struct {
    int32_t numbers[MS_FEW_CLUES];
    int number_count;
    bool total;

    unsigned mined, safe; /* a bit for each box that is so decided */
    int spot_count;       /* of the unknown spots beside the numbers */
    int32_t spots[MS_FEW_CLUES * MS_MOST_NEIGHBORS];
    uint8_t boxes[MS_FEW_CLUES * MS_MOST_NEIGHBORS];
} ms_small_step;

/* Given a step's clues, fills in the rest. Returns whether they decide anything. */
bool ms_weigh_step(ms_solver *solver, ms_small_step *step);

/* Decides those cells, without propagating. */
void ms_take_step(ms_solver *solver, const ms_small_step *step);

/* Each looks for a step of `size` clues that decides anything, or if `safe`, a safe cell. The first
 * takes a number and others that overlap it, and the second the total and some of these numbers. */
bool ms_find_step_around(ms_solver *solver, int32_t centre, int size, bool safe,
                         ms_small_step *step);
bool ms_find_step_with_total(ms_solver *solver, const int32_t *numbers, int32_t count, int size,
                             bool safe, ms_small_step *step);

/* False if the total is too far from both its extremes to help so many numbers. */
MS_INLINE bool ms_total_can_help(const ms_position *position, int64_t numbers) {
    int32_t margin = MS_MIN(position->mines_left, position->unknown_count - position->mines_left);
    return margin <= MS_MOST_NEIGHBORS * numbers;
}

/* Decides all that these numbers imply, with the total or without, and does not propagate. Each of
 * their unknown cells must know no other clue. Returns an error or MS_OK. */
int ms_take_large_step(ms_solver *solver, int32_t *numbers, int32_t count, bool total);

#endif
