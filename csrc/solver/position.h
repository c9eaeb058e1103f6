/* A position: what is known of each cell, and what follows from one or two clues at a time.
 *
 * A "clue" is an open number that has unknown neighbours. A "spot" is a cell's index in a grid with
 * a border, which gives every cell eight neighbours and so spares all tests for the edge. One
 * border column serves as the end of one row and the start of the next. A 2x3 board has these
 * spots, with its cells in brackets:
 *
 *      0   1    2    3
 *      4  [5]  [6]  [7]          stride 4, origin 5
 *      8  [9] [10] [11]
 *     12  13   14   15   16
 *
 * A "direction" names one neighbour of a spot, and a set of neighbours is a mask with bit d for
 * direction d. Direction 7 - d is the opposite of d:
 *
 *      0 1 2
 *      3 . 4
 *      5 6 7
 *
 * A geometry needs no border. There a spot is the cell's number plus one, and a direction is an
 * index into the cell's list of links. */
#ifndef MSI_POSITION_H
#define MSI_POSITION_H

#include "../base/bits.h"
#include "../base/grid.h"

typedef enum {
    MSI_OUTSIDE, /* the border, or a hole */
    MSI_UNKNOWN,
    MSI_KNOWN_MINE,
    MSI_KNOWN_SAFE, /* but its number is not known, or it has none (MS_SAFE) */
    MSI_OPEN        /* safe, and its number is known */
} msi_knowledge;

typedef struct {
    uint8_t knowledge; /* an msi_knowledge */
    uint8_t unknown;   /* the directions of the neighbours that are MSI_UNKNOWN */
    uint8_t clues;     /* the directions of the neighbours that were opened as clues */
    int8_t need;       /* its number (0 until it is open) minus the known mines around it */
} msi_spot;

/* Compilers make much shorter vector code of a whole spot as one word than of its four fields. */
_Static_assert(sizeof(msi_spot) == sizeof(uint32_t), "a spot must be one word");

MSI_INLINE uint32_t msi_knowledge_as_word(const msi_spot *spot) {
    uint32_t word;
    memcpy(&word, spot, sizeof word);
    return (word >> (8 * offsetof(msi_spot, knowledge))) & UINT8_MAX;
}

/* Sets a spot that is beside no clue. */
MSI_INLINE void msi_set_spot(msi_spot *spot, uint8_t knowledge, uint8_t unknown, uint8_t need) {
    uint32_t word = (uint32_t)knowledge << (8 * offsetof(msi_spot, knowledge));
    word |= (uint32_t)unknown << (8 * offsetof(msi_spot, unknown));
    word |= (uint32_t)need << (8 * offsetof(msi_spot, need));
    memcpy(spot, &word, sizeof word);
}

typedef struct {
    int32_t rows, cols;
    int32_t stride; /* from a spot to the one below it */
    int32_t spot_count;
    int32_t origin;                    /* the spot of the first cell; spot 0 is never a cell */
    const ms_geometry *geometry;       /* NULL on the classic board */
    int32_t offsets[MS_MAX_NEIGHBORS]; /* from a spot to its neighbour in each direction */
    msi_spot *spots;
    uint8_t *stale; /* for each spot: the clue has changed since it was compared with others */

    int32_t *decided; /* the spots decided since the start, in order */
    int32_t decided_count;
    int32_t propagated; /* how many of them msi_propagate has dealt with */

    int32_t *clues; /* may include some that are used up: they have no unknown neighbour left */
    int32_t clue_count;

    int32_t unknown_count;
    int32_t mines_left; /* on the unknown cells; it means nothing without `has_total` */
    bool has_total;     /* false if it was started with MS_NO_TOTAL */
    bool broken;        /* no layout fits */
} msi_position;

/* Directions. */

/* Masks of directions on the classic board. */
enum {
    MSI_DIRECTIONS_ABOVE = 0x07, /* 0, 1, 2 */
    MSI_DIRECTIONS_BELOW = 0xe0, /* 5, 6, 7 */
    MSI_DIRECTIONS_LEFT = 0x29,  /* 0, 3, 5 */
    MSI_DIRECTIONS_RIGHT = 0x94, /* 2, 4, 7 */
    MSI_ALL_DIRECTIONS = 0xff
};

/* An initializer for the offset of each direction, in a grid whose rows are `stride` apart. */
#define MSI_DIRECTION_OFFSETS(stride)                                                              \
    {-(stride) - 1, -(stride), -(stride) + 1, -1, 1, (stride) - 1, (stride), (stride) + 1}

/* Runs the next statement with `direction` set to each one in `mask`, lowest first. */
#define MSI_EACH_DIRECTION(direction, mask)                                                        \
    for (unsigned rest_##direction = (mask), direction;                                            \
         rest_##direction && (direction = (unsigned)msi_lowest_bit(rest_##direction), true);       \
         rest_##direction &= rest_##direction - 1)

/* How many directions a mask has, by a look-up table held in one word. Hexadecimal digit n of the
 * table is the number of bits in n, and each half of the mask is looked up in turn:
 *
 *     n        f e d c b a 9 8 7 6 5 4 3 2 1 0
 *     bits     4 3 3 2 3 2 2 1 3 2 2 1 2 1 1 0          so 0xe1 has 3 + 1 */
MSI_INLINE int msi_direction_count(unsigned mask) {
    const uint64_t table = UINT64_C(0x4332322132212110);
    uint64_t in_low_half = (table >> (4 * (mask & 0xf))) & 0xf;
    uint64_t in_high_half = (table >> (4 * (mask >> 4))) & 0xf;
    return (int)(in_low_half + in_high_half);
}

/* The bit of the opposite direction, on the classic board. */
MSI_INLINE uint8_t msi_opposite_bit(unsigned direction) {
    const unsigned last_direction = 1u << (MS_MAX_NEIGHBORS - 1);
    return (uint8_t)(last_direction >> direction);
}

/* The bit of the direction that leads back along a geometry's link. */
MSI_INLINE uint8_t msi_back_bit_of_link(uint32_t link) {
    return (uint8_t)(1 << (link % MS_MAX_NEIGHBORS));
}

MSI_INLINE ms_grid msi_position_grid(const msi_position *position) {
    return (ms_grid){position->rows, position->cols, position->geometry};
}

MSI_INLINE int32_t msi_neighbor(const msi_position *position, int32_t spot, unsigned direction) {
    if (!position->geometry) return spot + position->offsets[direction];
    return msi_linked_cell(msi_links(position->geometry, spot - 1)[direction]) + 1;
}

/* The bit that stands for `spot` in the masks of its neighbour in this direction. */
MSI_INLINE uint8_t msi_back_bit(const msi_position *position, int32_t spot, unsigned direction) {
    if (!position->geometry) return msi_opposite_bit(direction);
    return msi_back_bit_of_link(msi_links(position->geometry, spot - 1)[direction]);
}

/* The mask of all a spot's directions, including those that lead onto the border. */
MSI_INLINE unsigned msi_directions(const msi_position *position, int32_t spot) {
    if (!position->geometry) return MSI_ALL_DIRECTIONS;
    unsigned link_count = msi_link_counts(position->geometry)[spot - 1];
    return (1u << link_count) - 1;
}

/* The bit that stands for `other` in the masks of `spot`, or 0 if they are not neighbours. */
MSI_INLINE unsigned msi_bit_towards(const msi_position *position, int32_t spot, int32_t other) {
    MSI_EACH_DIRECTION (d, msi_directions(position, spot))
        if (msi_neighbor(position, spot, d) == other) return 1u << d;
    return 0;
}

/* Frames, for the classic board only.
 *
 * Masks of two different spots cannot be compared, since each is relative to its own spot. A frame
 * is an 8x8 bitboard, with bit 8 * row + col for each spot near a chosen centre at (3, 3). Masks
 * that are moved into one frame can be compared with &, | and ==. Here are all the neighbours of
 * the spot S, which lies at offset 1 from the centre C:
 *
 *     col      0 1 2 3 4 5 6 7
 *     row 2    . . . x x x . .
 *     row 3    . . . C S x . .          C is one of those neighbours
 *     row 4    . . . x x x . . */
enum {
    MSI_FRAME_SIDE = 8,
    MSI_FRAME_MARGIN = 3,
    MSI_FRAME_CENTRE = MSI_FRAME_MARGIN * (MSI_FRAME_SIDE + 1)
};

/* How many bits away the neighbour in a direction lies, in a frame. */
MSI_INLINE int msi_frame_offset(unsigned direction) {
    static const int8_t offsets[MS_MAX_NEIGHBORS] = MSI_DIRECTION_OFFSETS(MSI_FRAME_SIDE);
    return offsets[direction];
}

/* The neighbours in `mask` of the spot that lies `offset` from the frame's centre. */
MSI_INLINE uint64_t msi_frame(unsigned mask, int offset) {
    /* First as a 3x3 block in the frame's top left corner. */
    unsigned above = mask & MSI_DIRECTIONS_ABOVE;         /* stay at bits 0 to 2 */
    unsigned left = (mask & (1u << 3)) << 5;              /* to bit 8 */
    unsigned right = (mask & (1u << 4)) << 6;             /* to bit 10 */
    unsigned below = (mask & MSI_DIRECTIONS_BELOW) << 11; /* to bits 16 to 18 */
    uint64_t block = above | left | right | below;
    int top_left = MSI_FRAME_CENTRE + offset + msi_frame_offset(0);
    return block << top_left;
}

/* Spots and cells. */

MSI_INLINE int32_t msi_spot_at(const msi_position *position, int32_t row, int32_t col) {
    return position->origin + row * position->stride + col;
}

MSI_INLINE int32_t msi_cell_of(const msi_position *position, int32_t spot) {
    if (position->geometry) return spot - 1;
    /* Take away the top border, and one border spot for each row of cells up to this one. */
    int32_t rows_so_far = spot / position->stride;
    return spot - position->stride - rows_so_far;
}

MSI_INLINE int32_t msi_spot_of(const msi_position *position, int32_t cell) {
    return msi_spot_at(position, cell / position->cols, cell % position->cols);
}

/* A "free" cell is unknown and beside no clue. All free cells have the same chance of a mine. */
MSI_INLINE bool msi_is_free(msi_spot spot) {
    return spot.knowledge == MSI_UNKNOWN && !spot.clues;
}

/* Setting up a position (position.c, reading.c). */

/* Returns false if memory runs out. Release it with free(position->spots). */
bool msi_position_allocate(msi_position *position, ms_grid grid);

/* Makes every cell unknown. */
void msi_position_clear(msi_position *position, int32_t mines);

/* Learns a view, in which a flag counts as hidden, and decides all that single clues imply. Those
 * cells are listed in `decided`, but cannot be taken back. Returns false if the view has a code
 * that no view may hold. */
bool msi_position_read(msi_position *position, const uint8_t *view, int32_t mines);

/* Learns a view, but decides nothing and adds no clue. At the start of `clues` it lists the
 * open spots that have an unknown neighbour or a need other than 0. Returns how many it listed, or
 * -1 for a bad code. */
int32_t msi_position_scan(msi_position *position, const uint8_t *view, int32_t mines);

/* Takes the first `count` spots of `clues` as clues, and propagates. */
void msi_add_clues(msi_position *position, int32_t count);

/* Empties the lists of clues and of decided spots, but leaves `spots` as it is. */
void msi_position_restart(msi_position *position, int32_t unknown_count, int32_t mines);

/* A sketch is a position that holds only its clues, which is enough for sweeping, counting and
 * weighing. Start an empty one, then add each clue with the mask of its unknown neighbours. */
void msi_position_sketch(msi_position *position, int32_t unknown_count, int32_t mines);
void msi_sketch_clue(msi_position *position, int32_t spot, unsigned unknown, int need);

/* Changing a position (position.c). */

/* Records that an unknown spot is a mine, or is safe. msi_propagate draws the consequences. */
void msi_decide(msi_position *position, int32_t spot, bool is_mine);

/* Decides all that single clues imply. */
void msi_propagate(msi_position *position);

/* Makes an unknown spot a known mine, or the reverse. `decided` does not list the spot, so such
 * changes can be undone in any order. */
void msi_set_known_mine(msi_position *position, int32_t spot, bool is_known);

/* Learns the number of a spot that is known to be safe. MS_SAFE tells nothing. */
void msi_learn_number(msi_position *position, int32_t spot, int number);

/* To take back a supposition, first undo the latest msi_learn_number with msi_forget_number. Then
 * msi_take_back undoes all but the first `decided_count` decisions. */
void msi_forget_number(msi_position *position, int32_t spot, int number);
void msi_take_back(msi_position *position, int32_t decided_count);

/* Adds a clue to the `clues` masks of its unknown neighbours, or removes it if it is there. */
void msi_toggle_clue(msi_position *position, int32_t clue);

/* Empties the `clues` mask of every neighbour of these open spots. */
void msi_forget_clues(msi_position *position, const int32_t *clues, int32_t count);

/* Updates the clues for a mine that moves from one unknown spot to another. */
void msi_move_unknown_mine(msi_position *position, int32_t from, int32_t to);

void msi_sort_spots(int32_t *spots, int32_t count);

/* Drops the clues that are used up, and sorts the rest. Returns whether their order changed. */
bool msi_sort_clues(msi_position *position);

/* Pairs of clues (pairs.c). */

/* Another clue that shares some unknown cells with ours. */
typedef struct {
    int32_t clue;
    uint8_t ours;   /* the shared cells, as directions from our clue */
    uint8_t theirs; /* the same cells, as directions from the other clue */
} msi_overlap;

enum { MSI_MOST_OVERLAPS = MS_MAX_NEIGHBORS * (MS_MAX_NEIGHBORS - 1) };

/* Lists the clues that overlap this one, and returns how many there are. */
int msi_overlaps(const msi_position *position, int32_t clue, msi_overlap found[MSI_MOST_OVERLAPS]);

/* Looks for another clue that decides some cells together with this one, and decides those cells.
 * Returns whether it found one. */
bool msi_compare_clue(msi_position *position, int32_t clue);

/* Compares every stale clue, and returns whether that decided anything. It also drops the clues
 * that are used up, which msi_take_back cannot undo. */
bool msi_compare_clues(msi_position *position);

#endif
