/* Finds all that a view proves, and how hard each cell is to prove. No cell is opened.
 *
 * It takes easy steps until none is left, then steps of up to two clues until none is left, and so
 * on. A step never spoils another, so the order within a level does not matter. The position lists
 * its decided spots in order, and so each level has one stretch of that list. */
#ifndef MSI_DEDUCE_H
#define MSI_DEDUCE_H

#include "agenda.h"
#include "solver.h"

typedef struct {
    msi_solver solver;
    int32_t decided_by[MS_EXTREME + 1]; /* how many spots the steps up to each level decide */
    int32_t seen;                       /* how many decided spots have had their clues scheduled */
    msi_agendas agendas;                /* those of MS_MEDIUM and MS_HARD */
} msi_deducer;

/* The grid must be checked. Release the deducer even if this fails. */
int msi_deducer_init(msi_deducer *deducer, ms_grid grid, const ms_host *host);
void msi_deducer_release(msi_deducer *deducer);

/* Reads a view into the solver's position, and takes every step up to the level `allowed`. `mines`
 * may be MS_NO_TOTAL. Below MS_EXTREME, the caller must know that some layout fits the view. */
int msi_deduce(msi_deducer *deducer, const uint8_t *view, int32_t mines, ms_difficulty allowed);

#endif
