/* Drawing the boards that fit a position, one at a time. */
#ifndef MSI_SAMPLE_H
#define MSI_SAMPLE_H

#include "solver.h"

/* What all the boards for one view have in common, worked out once. */
typedef struct {
    MSI_ARRAY(uint8_t) known_mines; /* a board with those alone, from which each sample starts */
    MSI_ARRAY(int32_t) free_cells;
    MSI_ARRAY(int32_t) box_cells; /* the solver's box_spots, as cells */
    MSI_ARRAY(uint8_t) deck;      /* scratch, with a card for each free cell */
} msi_board_plan;

/* The solver must have counted the layouts. Threads may share it, each with a plan of its own.
 * A plan starts as zeros. Release it even if making it fails. */
int msi_make_plan(const msi_solver *solver, msi_board_plan *plan);
void msi_release_plan(msi_board_plan *plan);

/* Draws board number `index` of a seed, with a number in every safe cell. */
int msi_draw_board(const msi_solver *solver, const msi_board_plan *plan, uint64_t seed,
                   size_t index, uint8_t *board);

#endif
