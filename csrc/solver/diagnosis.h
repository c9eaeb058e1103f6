/* Why no board fits a view. */
#ifndef MSI_DIAGNOSIS_H
#define MSI_DIAGNOSIS_H

#include "../include/minesweeper.h"

typedef enum {
    MSI_CAUSE_NONE,   /* some board fits */
    MSI_CAUSE_NUMBER, /* one number cannot be met */
    MSI_CAUSE_CLASH,  /* some numbers cannot be met together, whatever the total */
    MSI_CAUSE_TOTAL   /* the numbers can be met, but not with this total */
} msi_cause;

/* Counts of mines, with both ends included. */
typedef struct {
    int32_t fewest, most;
} msi_mine_range;

typedef struct {
    msi_cause cause;
    /* The numbers at fault, in ascending order. A clash needs every one of them; it lists none if
     * finding them was too much work. */
    int32_t *cells, cell_count;
    msi_mine_range around;  /* MSI_CAUSE_NUMBER: what that cell could show */
    msi_mine_range *totals; /* MSI_CAUSE_TOTAL: all that fit, ascending, with a gap after each */
    int32_t range_count;
} msi_diagnosis;

/* The grid must be checked. MS_ERROR_TOO_HARD means that the solver cannot tell whether a board
 * fits. Release the diagnosis even if this fails. */
int msi_diagnose(ms_grid grid, const uint8_t *view, int32_t mines, msi_diagnosis *found,
                 const ms_host *host);
void msi_diagnosis_release(msi_diagnosis *found);

#endif
