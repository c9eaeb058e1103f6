/* Divides a component into boxes, one at a time, in the order in which the sweep takes them.
 *
 * A clue is "started" from the first of its boxes until the last. A node holds the needs of the
 * started clues only, so the fewer they are, the smaller the graph. Each started clue has a field
 * of four bits there. A finished clue needs 0 at every node, so another can take over its field. */
#ifndef MSI_BOXES_H
#define MSI_BOXES_H

#include "solver_state.h"

enum {
    MSI_NEED_BITS = 4,
    MSI_NEEDS_PER_WORD = 64 / MSI_NEED_BITS,
    MSI_NEED_WORDS = 4,
    MSI_MOST_STARTED = MSI_NEED_WORDS * MSI_NEEDS_PER_WORD,
    MSI_NOT_STARTED = 255,               /* the field of a clue that has none yet */
    MSI_MOST_ROOM = MS_MAX_NEIGHBORS - 1 /* the cells that a clue can have left after a box */
};

/* What a box does to the clues that it touches, for one word of fields. A clue's "room" is the
 * number of its cells that are left after this box. */
typedef struct {
    uint64_t fresh;    /* the needs of the clues that it starts */
    uint64_t per_mine; /* a 1 in the field of each clue */
    uint64_t padding;  /* MSI_MOST_ROOM less the room of each */
} msi_effect;

/* A rule for which started clue to finish next. It moves a straight line over the board, and takes
 * the clue that the line meets first: the one with the least down * row + across * col. With both
 * at 0 it takes the clue that was started first, which suits a geometry that has no straight lines.
 */
typedef struct {
    int8_t down, across;
    bool is_greedy; /* the fewest cells left come first, and the line only breaks ties */
} msi_order;

/* When an order's line meets a clue. */
MSI_INLINE int32_t msi_line_rank(const msi_position *position, const msi_order *order,
                                 int32_t clue) {
    int32_t cell = msi_cell_of(position, clue);
    return order->down * (cell / position->cols) + order->across * (cell % position->cols);
}

/* How far the division of a component has come. */
typedef struct {
    const msi_order *order;           /* NULL for the usual one */
    int32_t clue;                     /* the one whose cells are being put in boxes */
    uint64_t used;                    /* a bit for each field that holds a started clue */
    int32_t clues[MSI_MOST_STARTED];  /* the clue in each field */
    uint32_t since[MSI_MOST_STARTED]; /* how many boxes there were when it started */
    int words; /* that the fields take up: 1, or MSI_NEED_WORDS once that has been too few */
    msi_effect effect[MSI_NEED_WORDS]; /* of the newest box */
} msi_progress;

/* The note of a clue that has no cell in a box. */
MSI_INLINE msi_note msi_unstarted_note(const msi_position *position, int32_t clue) {
    return (msi_note){.clue = {.left = position->spots[clue].unknown, .field = MSI_NOT_STARTED}};
}

MSI_INLINE void msi_start_at(msi_progress *progress, int32_t clue, const msi_order *order) {
    progress->order = order;
    progress->clue = clue;
    progress->used = 0;
    progress->words = 1;
}

/* Adds the next box to the solver's. Returns false if it starts too many clues at once. The
 * component is complete when no field is used after a box. */
bool msi_next_box(msi_solver *solver, msi_progress *progress);

#endif
