/* A step is one deduction: some clues, and the cells that they decide together. A clue is an open
 * number with unknown neighbours, or the total of mines. Grading and explaining both look for the
 * steps that have the fewest clues. */
#ifndef MSI_STEPS_H
#define MSI_STEPS_H

#include "solver.h"

/* A step is small if it has at most this many clues, the total included. */
enum { MSI_FEW_CLUES = 3 };

/* The cells that the same clues count form a "box". A box is named by a mask with a bit for each
 * of those clues: bit i for numbers[i], and the next bit for the total. steps.c has a picture. */
typedef struct {
    /* The clues. */
    int32_t numbers[MSI_FEW_CLUES]; /* their spots */
    int number_count;
    bool total;

    /* What msi_solve_step finds. */
    unsigned mined_boxes, safe_boxes; /* bit b is set if box b is all mines, or all safe */
    int spot_count;
    int32_t spots[MSI_FEW_CLUES * MS_MAX_NEIGHBORS]; /* the unknown spots beside the numbers */
    uint8_t boxes[MSI_FEW_CLUES * MS_MAX_NEIGHBORS]; /* the box of each of those */
} msi_small_step;

MSI_INLINE bool msi_has_box(unsigned boxes, unsigned box) {
    return (boxes >> box) & 1;
}

/* What a step must decide for a search to accept it. */
typedef enum { MSI_ANY_CELL, MSI_SAFE_CELL } msi_step_goal;

/* Given a step's clues, fills in the rest. Returns whether they decide anything. */
bool msi_solve_step(msi_solver *solver, msi_small_step *step);

/* Decides the cells of a weighed step, without propagating. */
void msi_take_step(msi_solver *solver, const msi_small_step *step);

/* Looks for a step of `clue_count` clues: the number at `centre`, and others that overlap it. */
bool msi_find_step_around(msi_solver *solver, int32_t centre, int clue_count, msi_step_goal goal,
                          msi_small_step *step);

/* Looks for a step of `clue_count` clues: the total, and some of these numbers. */
bool msi_find_step_with_total(msi_solver *solver, const int32_t *numbers, int32_t count,
                              int clue_count, msi_step_goal goal, msi_small_step *step);

/* The total helps only if the cells beside the numbers could hold all the mines that are left, or
 * all the safe cells. False if that is impossible for so few numbers. */
MSI_INLINE bool msi_total_can_help(const msi_position *position, int64_t number_count) {
    if (!position->has_total) return false;
    int32_t safe_left = position->unknown_count - position->mines_left;
    return MSI_MIN(position->mines_left, safe_left) <= MS_MAX_NEIGHBORS * number_count;
}

/* Decides all that these numbers imply, with the total or without, and does not propagate. Their
 * unknown cells must know no other clue. Returns an error or MS_OK. */
int msi_take_large_step(msi_solver *solver, int32_t *numbers, int32_t count, bool total);

#endif
