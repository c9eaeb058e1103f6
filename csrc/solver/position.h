/* What is known of each cell, and what follows from one or two numbers at a time.
 *
 * A "spot" is a cell's place in a grid with a border, so that every cell has eight neighbours. On
 * a geometry it is one more than the cell's number, and a direction is a place in its table. A
 * "clue" is an open cell with unknown neighbours. Sets of neighbours are masks of directions. */
#ifndef MS_POSITION_H
#define MS_POSITION_H

#include "../base/bits.h"
#include "../base/grid.h"

typedef enum { MS_OUTSIDE, MS_UNKNOWN, MS_KNOWN_MINE, MS_KNOWN_SAFE, MS_OPEN } ms_knowledge;

typedef struct {
    uint8_t knowledge;
    uint8_t unknown; /* the neighbours that are MS_UNKNOWN */
    uint8_t clues;   /* the neighbours that were opened as clues */
    int8_t need;     /* its number, or 0 until it is open, less the known mines around it */
} ms_spot;

typedef struct {
    int32_t rows, cols, stride, spot_count;
    int32_t origin; /* the spot of the first cell; spot 0 is never a cell */
    const ms_geometry *geometry;
    int32_t step[8]; /* to the neighbour in each direction; 7 - d is the opposite of d */
    ms_spot *spots;
    uint8_t *stale; /* for each spot: the clue has changed since it was compared with others */
    int32_t *decided, decided_count, propagated; /* the spots decided since the start, in order */
    int32_t *clues, clue_count;                  /* may include some that are used up */
    int32_t unknown_count, mines_left;
    bool broken; /* no layout fits */
} ms_position;

/* Runs the next statement with `direction` set to each one in `mask`. */
#define MS_EACH_DIRECTION(direction, mask)                                                         \
    for (unsigned rest_##direction = (mask), direction;                                            \
         rest_##direction && (direction = (unsigned)ms_lowest_bit(rest_##direction), true);        \
         rest_##direction &= rest_##direction - 1)

MS_INLINE int ms_direction_count(unsigned mask) {
    return (int)((UINT64_C(0x4332322132212110) >> mask % 16 * 4 & 15) +
                 (UINT64_C(0x4332322132212110) >> mask / 16 * 4 & 15));
}

MS_INLINE ms_grid ms_position_grid(const ms_position *position) {
    return (ms_grid){position->rows, position->cols, position->geometry};
}

MS_INLINE int32_t ms_next(const ms_position *position, int32_t spot, unsigned direction) {
    if (!position->geometry) return spot + position->step[direction];
    return ms_linked_cell(ms_links(position->geometry, spot - 1)[direction]) + 1;
}

/* The bit by which the neighbour in a direction refers back. */
MS_INLINE uint8_t ms_back_bit(const ms_position *position, int32_t spot, unsigned direction) {
    if (!position->geometry) return (uint8_t)(0x80 >> direction);
    return (uint8_t)(1 << ms_links(position->geometry, spot - 1)[direction] % MS_MOST_NEIGHBORS);
}

/* The directions that can be followed, if only onto the border. */
MS_INLINE unsigned ms_directions(const ms_position *position, int32_t spot) {
    return position->geometry ? (1u << ms_link_counts(position->geometry)[spot - 1]) - 1 : 0xff;
}

/* The bit by which one spot refers to another, or 0 if they are no neighbours. */
MS_INLINE unsigned ms_bit_towards(const ms_position *position, int32_t spot, int32_t other) {
    MS_EACH_DIRECTION (d, ms_directions(position, spot))
        if (ms_next(position, spot, d) == other) return 1u << d;
    return 0;
}

/* On the classic board, sets of nearby spots are compared as bits of an 8x8 frame, whose centre is
 * at (3, 3). */
enum {
    MS_FRAME_SIDE = 8,
    MS_FRAME_MARGIN = 3,
    MS_FRAME_CENTRE = MS_FRAME_MARGIN * (MS_FRAME_SIDE + 1)
};

/* How far a step moves in a frame. */
MS_INLINE int ms_frame_step(unsigned direction) {
    static const int8_t steps[8] = {-9, -8, -7, -1, 1, 7, 8, 9};
    return steps[direction];
}

/* The neighbours in `mask` of the spot that lies `offset` from the frame's centre. */
MS_INLINE uint64_t ms_frame(unsigned mask, int offset) {
    uint64_t around = (mask & 7) | (mask & 8) << 5 | (mask & 16) << 6 | (mask & 0xe0) << 11;
    return around << (MS_FRAME_CENTRE + ms_frame_step(0) + offset);
}

MS_INLINE int32_t ms_spot_at(const ms_position *position, int32_t row, int32_t col) {
    return position->origin + row * position->stride + col;
}

MS_INLINE int32_t ms_cell_of(const ms_position *position, int32_t spot) {
    return position->geometry ? spot - 1 : spot - position->stride - spot / position->stride;
}

MS_INLINE int32_t ms_spot_of(const ms_position *position, int32_t cell) {
    return ms_spot_at(position, cell / position->cols, cell % position->cols);
}

/* Unknown, and next to no number: all such cells are alike. */
MS_INLINE bool ms_is_free(ms_spot spot) {
    return spot.knowledge == MS_UNKNOWN && !spot.clues;
}

/* False if memory runs out. Release it with free(position->spots). */
bool ms_position_allocate(ms_position *position, ms_grid grid);

/* Forgets all but the number of mines. */
void ms_position_clear(ms_position *position, int32_t mines);

/* Learns a view, in which a flag counts as hidden. False if it has an unknown code. */
bool ms_position_read(ms_position *position, const uint8_t *view, int32_t mines);

/* The first half of that, which decides nothing. It lists the open spots that have anything to say
 * at the start of `clues`, and returns how many, or -1. ms_add_clues is the second half. */
int32_t ms_position_survey(ms_position *position, const uint8_t *view, int32_t mines);

/* Forgets all but the spots. */
void ms_position_restart(ms_position *position, int32_t unknown_count, int32_t mines);
void ms_add_clues(ms_position *position, int32_t count);

/* A position that holds only its clues, as enough for sweeping, counting and weighing. */
void ms_position_sketch(ms_position *position, int32_t unknown_count, int32_t mines);
void ms_sketch_clue(ms_position *position, int32_t spot, unsigned unknown, int need);

/* Learns what an unknown spot is. */
void ms_decide(ms_position *position, int32_t spot, bool is_mine);

/* Makes an unknown spot a known mine, or the reverse, in any order: `decided` does not list it. */
void ms_set_known_mine(ms_position *position, int32_t spot, bool is_known);

/* Learns the number of a spot that is known to be safe. */
void ms_open(ms_position *position, int32_t spot, int number);

/* Makes the unknown cells of an open spot know it as a clue, or forget it. */
void ms_toggle_clue(ms_position *position, int32_t clue);

/* Makes the neighbours of these open spots forget every clue. */
void ms_forget_clues(ms_position *position, const int32_t *clues, int32_t count);

/* Changes the clues as a mine moves between two unknown spots. */
void ms_move_unknown_mine(ms_position *position, int32_t from, int32_t to);

/* Decides all that single clues imply. */
void ms_propagate(ms_position *position);

/* Another clue beside some of a clue's unknown cells, with those cells as each of the two sees
 * them. */
typedef struct {
    int32_t clue;
    uint8_t ours, theirs;
} ms_overlap;

enum { MS_MOST_OVERLAPS = MS_MOST_NEIGHBORS * (MS_MOST_NEIGHBORS - 1) };

/* Returns how many there are. */
int ms_overlaps(const ms_position *position, int32_t clue, ms_overlap found[MS_MOST_OVERLAPS]);

/* Decides what this clue and some other imply. Returns whether there was anything. */
bool ms_compare_clue(ms_position *position, int32_t clue);

/* Decides what pairs of clues imply, and drops the clues that are used up, which cannot be taken
 * back. Returns whether it decided anything. */
bool ms_compare_clues(ms_position *position);

void ms_sort_spots(int32_t *spots, int32_t count);

/* Drops the clues that are used up, and sorts the rest. Returns whether their order changed. */
bool ms_sort_clues(ms_position *position);

/* Take back a supposition: first the latest ms_open, then all but `decided_count` decisions. */
void ms_close(ms_position *position, int32_t spot, int number);
void ms_take_back(ms_position *position, int32_t decided_count);

#endif
