/* Judging a move by what the view proves. Deduction gives the verdict and the difficulty. Most
 * moves need no more, so the layouts are weighed only when a risk between 0 and 1 is asked for. */
#ifndef MSI_JUDGE_H
#define MSI_JUDGE_H

#include "../solver/deduce.h"

/* Set up and release the deducer as usual. msi_judge_read sets the other members. */
typedef struct {
    msi_deducer deducer;
    const uint8_t *view;
    ms_difficulty easiest_safe; /* MS_GUESS if no cell is certainly safe */
    double least_risk;
    bool is_weighed;
} msi_judge;

/* Learns a view, which must stay as it is while its cells are judged. */
int msi_judge_read(msi_judge *judge, const uint8_t *view, int32_t mines);

/* Judges the move that opens a cell of that view. */
int msi_judge_cell(msi_judge *judge, int32_t cell, ms_judgement *judgement);

#endif
