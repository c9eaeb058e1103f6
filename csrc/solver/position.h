/* What is known of each cell, and what follows from one or two numbers at a time.
 *
 * A "spot" is a cell's place in a grid with a border, so that every cell has eight neighbours. On
 * a geometry it is one more than the cell's number, and a direction is a place in its table. A
 * "clue" is an open cell with unknown neighbours. Sets of neighbours are masks of directions. */
#ifndef MSI_POSITION_H
#define MSI_POSITION_H

#include "../base/bits.h"
#include "../base/grid.h"

typedef enum { MSI_OUTSIDE, MSI_UNKNOWN, MSI_KNOWN_MINE, MSI_KNOWN_SAFE, MSI_OPEN } msi_knowledge;

typedef struct {
    uint8_t knowledge;
    uint8_t unknown; /* the neighbours that are MSI_UNKNOWN */
    uint8_t clues;   /* the neighbours that were opened as clues */
    int8_t need;     /* its number, or 0 until it is open, less the known mines around it */
} msi_spot;

typedef struct {
    int32_t rows, cols, stride, spot_count;
    int32_t origin; /* the spot of the first cell; spot 0 is never a cell */
    const ms_geometry *geometry;
    int32_t offsets[MS_MAX_NEIGHBORS]; /* to the neighbour in each direction; 7 - d is the opposite
                                          of d */
    msi_spot *spots;
    uint8_t *stale; /* for each spot: the clue has changed since it was compared with others */
    int32_t *decided, decided_count, propagated; /* the spots decided since the start, in order */
    int32_t *clues, clue_count;                  /* may include some that are used up */
    int32_t unknown_count, mines_left;
    bool broken; /* no layout fits */
} msi_position;

/* Runs the next statement with `direction` set to each one in `mask`. */
#define MSI_EACH_DIRECTION(direction, mask)                                                        \
    for (unsigned rest_##direction = (mask), direction;                                            \
         rest_##direction && (direction = (unsigned)msi_lowest_bit(rest_##direction), true);       \
         rest_##direction &= rest_##direction - 1)

MSI_INLINE int msi_direction_count(unsigned mask) {
    return (int)((UINT64_C(0x4332322132212110) >> mask % 16 * 4 & 15) +
                 (UINT64_C(0x4332322132212110) >> mask / 16 * 4 & 15));
}

MSI_INLINE ms_grid msi_position_grid(const msi_position *position) {
    return (ms_grid){position->rows, position->cols, position->geometry};
}

MSI_INLINE int32_t msi_neighbor(const msi_position *position, int32_t spot, unsigned direction) {
    if (!position->geometry) return spot + position->offsets[direction];
    return msi_linked_cell(msi_links(position->geometry, spot - 1)[direction]) + 1;
}

/* The bit by which the neighbour in a direction refers back. */
MSI_INLINE uint8_t msi_back_bit(const msi_position *position, int32_t spot, unsigned direction) {
    if (!position->geometry) return (uint8_t)(0x80 >> direction);
    return (uint8_t)(1 << msi_links(position->geometry, spot - 1)[direction] % MS_MAX_NEIGHBORS);
}

/* The directions that can be followed, if only onto the border. */
MSI_INLINE unsigned msi_directions(const msi_position *position, int32_t spot) {
    return position->geometry ? (1u << msi_link_counts(position->geometry)[spot - 1]) - 1 : 0xff;
}

/* The bit by which one spot refers to another, or 0 if they are no neighbours. */
MSI_INLINE unsigned msi_bit_towards(const msi_position *position, int32_t spot, int32_t other) {
    MSI_EACH_DIRECTION (d, msi_directions(position, spot))
        if (msi_neighbor(position, spot, d) == other) return 1u << d;
    return 0;
}

/* On the classic board, sets of nearby spots are compared as bits of an 8x8 frame, whose centre is
 * at (3, 3). */
enum {
    MSI_FRAME_SIDE = 8,
    MSI_FRAME_MARGIN = 3,
    MSI_FRAME_CENTRE = MSI_FRAME_MARGIN * (MSI_FRAME_SIDE + 1)
};

/* How far a step moves in a frame. */
MSI_INLINE int msi_frame_offset(unsigned direction) {
    static const int8_t steps[8] = {-9, -8, -7, -1, 1, 7, 8, 9};
    return steps[direction];
}

/* The neighbours in `mask` of the spot that lies `offset` from the frame's centre. */
MSI_INLINE uint64_t msi_frame(unsigned mask, int offset) {
    uint64_t around = (mask & 7) | (mask & 8) << 5 | (mask & 16) << 6 | (mask & 0xe0) << 11;
    return around << (MSI_FRAME_CENTRE + msi_frame_offset(0) + offset);
}

MSI_INLINE int32_t msi_spot_at(const msi_position *position, int32_t row, int32_t col) {
    return position->origin + row * position->stride + col;
}

MSI_INLINE int32_t msi_cell_of(const msi_position *position, int32_t spot) {
    return position->geometry ? spot - 1 : spot - position->stride - spot / position->stride;
}

MSI_INLINE int32_t msi_spot_of(const msi_position *position, int32_t cell) {
    return msi_spot_at(position, cell / position->cols, cell % position->cols);
}

/* Unknown, and next to no number: all such cells are alike. */
MSI_INLINE bool msi_is_free(msi_spot spot) {
    return spot.knowledge == MSI_UNKNOWN && !spot.clues;
}

/* False if memory runs out. Release it with free(position->spots). */
bool msi_position_allocate(msi_position *position, ms_grid grid);

/* Forgets all but the number of mines. */
void msi_position_clear(msi_position *position, int32_t mines);

/* Learns a view, in which a flag counts as hidden. False if it has an unknown code. */
bool msi_position_read(msi_position *position, const uint8_t *view, int32_t mines);

/* The first half of that, which decides nothing. It lists the open spots that have anything to say
 * at the start of `clues`, and returns how many, or -1. msi_add_clues is the second half. */
int32_t msi_position_scan(msi_position *position, const uint8_t *view, int32_t mines);

/* Forgets all but the spots. */
void msi_position_restart(msi_position *position, int32_t unknown_count, int32_t mines);
void msi_add_clues(msi_position *position, int32_t count);

/* A position that holds only its clues, as enough for sweeping, counting and weighing. */
void msi_position_sketch(msi_position *position, int32_t unknown_count, int32_t mines);
void msi_sketch_clue(msi_position *position, int32_t spot, unsigned unknown, int need);

/* Learns what an unknown spot is. */
void msi_decide(msi_position *position, int32_t spot, bool is_mine);

/* Makes an unknown spot a known mine, or the reverse, in any order: `decided` does not list it. */
void msi_set_known_mine(msi_position *position, int32_t spot, bool is_known);

/* Learns the number of a spot that is known to be safe. */
void msi_learn_number(msi_position *position, int32_t spot, int number);

/* Makes the unknown cells of an open spot know it as a clue, or forget it. */
void msi_toggle_clue(msi_position *position, int32_t clue);

/* Makes the neighbours of these open spots forget every clue. */
void msi_forget_clues(msi_position *position, const int32_t *clues, int32_t count);

/* Changes the clues as a mine moves between two unknown spots. */
void msi_move_unknown_mine(msi_position *position, int32_t from, int32_t to);

/* Decides all that single clues imply. */
void msi_propagate(msi_position *position);

/* Another clue beside some of a clue's unknown cells, with those cells as each of the two sees
 * them. */
typedef struct {
    int32_t clue;
    uint8_t ours, theirs;
} msi_overlap;

enum { MSI_MOST_OVERLAPS = MS_MAX_NEIGHBORS * (MS_MAX_NEIGHBORS - 1) };

/* Returns how many there are. */
int msi_overlaps(const msi_position *position, int32_t clue, msi_overlap found[MSI_MOST_OVERLAPS]);

/* Decides what this clue and some other imply. Returns whether there was anything. */
bool msi_compare_clue(msi_position *position, int32_t clue);

/* Decides what pairs of clues imply, and drops the clues that are used up, which cannot be taken
 * back. Returns whether it decided anything. */
bool msi_compare_clues(msi_position *position);

void msi_sort_spots(int32_t *spots, int32_t count);

/* Drops the clues that are used up, and sorts the rest. Returns whether their order changed. */
bool msi_sort_clues(msi_position *position);

/* Take back a supposition: first the latest msi_learn_number, then all but `decided_count`
 * decisions. */
void msi_forget_number(msi_position *position, int32_t spot, int number);
void msi_take_back(msi_position *position, int32_t decided_count);

#endif
