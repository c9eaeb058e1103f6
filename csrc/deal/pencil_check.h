/* The questions that the maker of a pencil puzzle asks of its view. Each has one right answer, so
 * how they are answered never changes a puzzle. */
#ifndef MSI_PENCIL_CHECK_H
#define MSI_PENCIL_CHECK_H

#include "../solver/deduce.h"

typedef struct {
    msi_deducer deducer;
    int32_t mines;     /* or MS_NO_TOTAL */
    uint8_t *mined;    /* for each spot: whether the board has a mine there */
    int32_t *supposed; /* the search's suppositions, as places in the position's `decided` */
} msi_checker;

/* The grid must be checked. Release the checker even if this fails. */
int msi_checker_init(msi_checker *checker, ms_grid grid, int32_t mines, const ms_host *host);
void msi_checker_release(msi_checker *checker);

/* Tells it the board that the views to come are of. */
void msi_checker_set_board(msi_checker *checker, const uint8_t *board);

/* Whether steps up to `level` decide every cell, or an error. */
int msi_decides_all(msi_checker *checker, const uint8_t *view, ms_difficulty level);

/* The same, but faster, for a view in which `cell` has just been hidden. Such steps must have
 * decided every cell before that. */
int msi_still_decides_all(msi_checker *checker, const uint8_t *view, int32_t cell,
                          ms_difficulty level);

#endif
