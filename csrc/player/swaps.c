/* Finds 50/50s, both those that are certain and those that may yet arise.
 *
 * A "swap" is two sets of cells of equal size, with mines on one set or on the other, that every
 * open number counts alike. The cells of the two sets are its "members". An unknown cell that would
 * count the sets differently is a "wall". Here the sets are a and b, at the top edge of a board:
 *
 *     -----------
 *      w  a  b  w      each w is beside only one of a and b, so it is a wall
 *      *  .  .  *      each . is beside both, and cannot tell them apart; * is a known mine
 *
 * If every wall is a mine, only a guess can ever settle the swap, and half of those layouts are
 * lost whatever the player does. Opening a member or a wall now therefore costs less than its risk
 * suggests. The difference is that cell's "rescue". */
#include "player.h"

enum { MOST_MEMBERS = 8, MOST_WALLS = 2, MOST_WORK = 40 * 1000 * 1000 };

/* The blocks of cells that are tried as swaps. On the classic board, the cells that count a block's
 * sets differently are those marked x. Each lies in a direction of its own from one member:
 *
 *     x . . x      x x x      x . . x
 *     x a b x      . a .      . a b .
 *     x . . x      . b .      . b a .
 *                  x x x      x . . x
 */
typedef struct {
    int rows_down, cols_right; /* from the block's top left cell */
    unsigned outward;          /* the directions of its x cells */
} block_member;

static const block_member ROW_PAIR[] = {
    {0, 0, MSI_DIRECTIONS_LEFT},
    {0, 1, MSI_DIRECTIONS_RIGHT},
};
static const block_member COLUMN_PAIR[] = {
    {0, 0, MSI_DIRECTIONS_ABOVE},
    {1, 0, MSI_DIRECTIONS_BELOW},
};
static const block_member SQUARE[] = {
    {0, 0, (MSI_DIRECTIONS_ABOVE & MSI_DIRECTIONS_LEFT)},
    {0, 1, (MSI_DIRECTIONS_ABOVE & MSI_DIRECTIONS_RIGHT)},
    {1, 1, (MSI_DIRECTIONS_BELOW & MSI_DIRECTIONS_RIGHT)},
    {1, 0, (MSI_DIRECTIONS_BELOW & MSI_DIRECTIONS_LEFT)},
};

typedef struct {
    int32_t spots[MOST_MEMBERS + MOST_WALLS]; /* the members a, b, a, b..., and then the walls */
    int members, walls;
} swap;

/* Whether a spot is one of the swap's members or walls. */
static bool holds(const swap *found, int32_t spot) {
    for (int i = 0; i < found->members + found->walls; i++)
        if (found->spots[i] == spot) return true;
    return false;
}

MSI_INLINE bool is_beside(const msi_position *position, int32_t spot, int32_t other) {
    if (position->geometry) return msi_bit_towards(position, spot, other) != 0;
    int32_t apart = abs(other - spot);
    bool in_same_row = apart == 1;
    bool in_next_row = abs(apart - position->stride) <= 1;
    return in_same_row | in_next_row;
}

/* How many more of the first set than of the second lie beside a spot. */
static int imbalance(const msi_position *position, const swap *found, int32_t spot) {
    int excess = 0;
    for (int i = 0; i < found->members; i += 2)
        excess += is_beside(position, spot, found->spots[i]) -
                  is_beside(position, spot, found->spots[i + 1]);
    return excess;
}

/* Adds the walls to a swap. False if an open number tells the sets apart, or too many cells could.
 */
static bool find_walls(const msi_position *position, swap *found) {
    for (int i = 0; i < found->members; i++) {
        msi_spot member = position->spots[found->spots[i]];
        MSI_EACH_DIRECTION (d, member.unknown | member.clues) {
            int32_t spot = msi_neighbor(position, found->spots[i], d);
            if (!imbalance(position, found, spot) || holds(found, spot)) continue;
            bool is_open_number = (member.clues >> d) & 1;
            if (is_open_number || found->walls == MOST_WALLS) return false;
            found->spots[found->members + found->walls] = spot;
            found->walls++;
        }
    }
    return true;
}

MSI_INLINE bool is_supposed_mine(const swap *found, int index) {
    bool is_wall = index >= found->members;
    return is_wall || index % 2 == 0;
}

/* The chance of mines on the first set and the walls, and none on the second set. */
static int chance_of(msi_player *player, const swap *found, double *chance) {
    msi_solver *solver = &player->solver;
    msi_position *position = &solver->position;
    bool touches_clue = false;
    *chance = 1;
    for (int i = 0; i < found->members + found->walls; i++) {
        int32_t spot = found->spots[i];
        double risk = msi_real_risk(player, spot);
        touches_clue |= position->spots[spot].clues != 0;
        *chance *= is_supposed_mine(found, i) ? risk : 1 - risk;
    }
    if (!touches_clue) return MS_OK; /* the cells are as good as independent */

    int32_t before = position->decided_count;
    for (int i = 0; i < found->members + found->walls; i++)
        msi_decide(position, found->spots[i], is_supposed_mine(found, i));
    msi_propagate(position);
    int error = msi_sweep(solver);
    if (!error) error = msi_count_layouts(solver);
    *chance = error ? 0 : msi_big_share(solver->layouts, player->layouts);
    msi_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}

/* Adds a swap's chance to the rescues of its cells. If the swap accounts for the whole risk of a
 * member, waiting cannot make that member safer, and it is returned. Otherwise 0, or an error. */
static int32_t consider(msi_player *player, const swap *found) {
    double chance;
    int error = chance_of(player, found, &chance);
    if (error) return error;
    for (int i = 0; i < found->members + found->walls; i++) {
        int32_t spot = found->spots[i];
        bool is_unavoidable =
            i < found->members && chance >= msi_real_risk(player, spot) * (1 - MSI_ROUNDING);
        if (is_unavoidable && msi_may_guess(player, spot)) return spot;
        float *rescue = &player->rescues[spot];
        if (found->members == 2) {
            *rescue = (float)(*rescue + chance);
        } else { /* a longer swap is found more than once, and must not add up */
            *rescue = (float)MSI_MAX(*rescue, chance);
        }
    }
    return 0;
}

/* Follows a clue that has just two unknown cells, from `spot` to the other one. Returns the first
 * such cell that is not in the chain yet, or 0. */
static int32_t next_link(const msi_position *position, const swap *chain, int32_t spot) {
    MSI_EACH_DIRECTION (to_clue, position->spots[spot].clues) {
        int32_t clue = msi_neighbor(position, spot, to_clue);
        if (msi_direction_count(position->spots[clue].unknown) != 2) continue;
        MSI_EACH_DIRECTION (to_cell, position->spots[clue].unknown) {
            int32_t other = msi_neighbor(position, clue, to_cell);
            if (!holds(chain, other)) return other;
        }
    }
    return 0;
}

/* Only on a geometry, which has no border, does the next row follow at once. */
static bool ends_a_row(const msi_position *position, int32_t spot) {
    return position->geometry && spot % position->cols == 0;
}

/* Whether a chain of two cells is tried anyway, from its other end or as a block. */
static bool is_tried_elsewhere(const msi_position *position, int32_t first, int32_t second) {
    if (second < first) return true;
    bool is_column_pair = second == first + position->stride;
    bool is_row_pair = second == first + 1 && !ends_a_row(position, first);
    return is_column_pair || is_row_pair;
}

/* A clue with two unknown cells has a mine on just one of them. So along a chain of such clues,
 * mines and safe cells alternate: a -clue- b -clue- a -clue- b. Returns what `consider` does. */
static int32_t consider_chain(msi_player *player, int32_t spot) {
    const msi_position *position = &player->solver.position;
    swap chain = {.members = 0};
    while (spot && chain.members < MOST_MEMBERS) {
        chain.spots[chain.members++] = spot;
        spot = next_link(position, &chain, spot);
    }
    if (chain.members % 2 != 0) return 0;
    if (chain.members == 2 && is_tried_elsewhere(position, chain.spots[0], chain.spots[1]))
        return 0;
    return find_walls(position, &chain) ? consider(player, &chain) : 0;
}

/* As find_walls, for a block on the classic board. */
MSI_INLINE bool find_block_walls(const msi_position *position, const block_member *shape,
                                 int members, swap *block) {
    unsigned clues = 0, walls = 0;
    for (int i = 0; i < members; i++) {
        msi_spot member = position->spots[block->spots[i]];
        clues |= member.clues & shape[i].outward;
        walls |= member.unknown & shape[i].outward;
    }
    if (clues || msi_direction_count(walls) > MOST_WALLS) return false;
    for (int i = 0; i < members; i++)
        MSI_EACH_DIRECTION (d, walls & shape[i].outward)
            block->spots[members + block->walls++] = msi_neighbor(position, block->spots[i], d);
    return true;
}

/* Tries the block whose top left cell is `corner`. Returns what `consider` does. */
MSI_INLINE int32_t consider_block(msi_player *player, int32_t corner, const block_member *shape,
                                  int members) {
    const msi_position *position = &player->solver.position;
    swap block;
    block.members = members;
    block.walls = 0;
    for (int i = 0; i < members; i++) {
        int32_t spot = corner + shape[i].rows_down * position->stride + shape[i].cols_right;
        if (position->geometry) { /* there is no border to stop at */
            if (spot >= position->spot_count) return 0;
            if (shape[i].cols_right > 0 && ends_a_row(position, corner)) return 0;
        }
        if (position->spots[spot].knowledge != MSI_UNKNOWN) return 0;
        block.spots[i] = spot;
    }
    bool is_swap = position->geometry ? find_walls(position, &block)
                                      : find_block_walls(position, shape, members, &block);
    return is_swap ? consider(player, &block) : 0;
}

/* Whether every block from this corner has too many walls, as most have in an unopened area. The
 * corner gives each pair three walls, and with the two cells below it gives the square three. */
MSI_INLINE bool is_deep_in_unknown(const msi_position *position, int32_t corner) {
    if (position->geometry || position->spots[corner].unknown != MSI_ALL_DIRECTIONS) return false;
    const msi_spot *below = &position->spots[corner + position->stride];
    return (below[0].unknown & below[1].unknown) == MSI_ALL_DIRECTIONS;
}

/* Tries the swaps that start at a spot. Returns what `consider` does. */
static int32_t consider_all_from(msi_player *player, int32_t spot) {
    const msi_position *position = &player->solver.position;
    if (is_deep_in_unknown(position, spot)) return 0;
    int32_t forced = consider_block(player, spot, ROW_PAIR, 2);
    if (!forced) forced = consider_block(player, spot, COLUMN_PAIR, 2);
    if (!forced) forced = consider_block(player, spot, SQUARE, 4);
    if (!forced && position->spots[spot].clues) forced = consider_chain(player, spot);
    return forced;
}

int32_t msi_find_swaps(msi_player *player) {
    const int32_t *unknown = player->unknown.at;
    size_t count = player->unknown.count;
    for (size_t i = 0; i < count; i++) player->rescues[unknown[i]] = 0;
    msi_allow_work(&player->solver, MOST_WORK);
    int32_t forced = 0;
    int64_t unpolled = 0;
    for (size_t i = 0; i < count && !forced; i++) {
        if (msi_interrupted_after(player->solver.host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        forced = consider_all_from(player, unknown[i]);
    }
    return forced == MS_ERROR_TOO_HARD ? 0 : forced;
}
