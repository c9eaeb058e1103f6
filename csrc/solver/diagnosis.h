/* Why no board fits a view. */
#ifndef MS_DIAGNOSIS_H
#define MS_DIAGNOSIS_H

#include "../include/minesweeper.h"

typedef enum {
    MS_CAUSE_NONE,   /* some board fits */
    MS_CAUSE_NUMBER, /* one number cannot be met */
    MS_CAUSE_CLASH,  /* some numbers cannot be met together, whatever the total */
    MS_CAUSE_TOTAL   /* the numbers can be met, but not with this total */
} ms_cause;

/* Counts of mines, with both ends included. */
typedef struct {
    int32_t fewest, most;
} ms_mine_range;

typedef struct {
    ms_cause cause;
    /* The numbers at fault, in ascending order. A clash needs every one of them; it lists none if
     * finding them was too much work. */
    int32_t *cells, cell_count;
    ms_mine_range around;  /* MS_CAUSE_NUMBER: what that cell could show */
    ms_mine_range *totals; /* MS_CAUSE_TOTAL: all that fit, ascending, with a gap after each */
    int32_t range_count;
} ms_diagnosis;

/* The grid must be checked. MS_ERROR_TOO_HARD means that the solver cannot tell whether a board
 * fits. Release the diagnosis even if this fails. */
int ms_diagnose(ms_grid grid, const uint8_t *view, int32_t mines, ms_diagnosis *found,
                const ms_host *host);
void ms_diagnosis_release(ms_diagnosis *found);

#endif
