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

/* The blocks of cells that are tried as swaps, as offsets in a frame (see position.h):
 *
 *     a b      a      a b
 *              b      b a
 */
enum { RIGHT = 1, BELOW = MSI_FRAME_SIDE };
static const int ROW_PAIR[] = {0, RIGHT};
static const int COLUMN_PAIR[] = {0, BELOW};
static const int SQUARE[] = {0, RIGHT, BELOW + RIGHT, BELOW};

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

/* The chance of mines on the first set and the walls, and none on the second set. */
static int chance_of(msi_player *player, const swap *found, double *chance) {
    msi_solver *solver = &player->solver;
    msi_position *position = &solver->position;
    int32_t before = position->decided_count;
    bool touches_clue = false;
    *chance = 1;
    for (int i = 0; i < found->members + found->walls; i++) {
        int32_t spot = found->spots[i];
        bool is_wall = i >= found->members;
        bool is_mine = is_wall || i % 2 == 0;
        touches_clue |= position->spots[spot].clues != 0;
        *chance *= is_mine ? msi_real_risk(player, spot) : 1 - msi_real_risk(player, spot);
        msi_decide(position, spot, is_mine);
    }
    int error = MS_OK;
    if (touches_clue) { /* otherwise the cells are as good as independent */
        msi_propagate(position);
        error = msi_sweep(solver);
        if (!error) error = msi_count_layouts(solver);
        *chance = error ? 0 : msi_big_share(solver->layouts, player->layouts);
    }
    msi_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}

/* Adds a swap's chance to the rescues of its cells. If the swap accounts for the whole risk of a
 * member, waiting cannot make that member safer, and it is returned. Otherwise 0, or an error. */
static int32_t consider(msi_player *player, swap found) {
    const msi_position *position = &player->solver.position;
    if (!find_walls(position, &found)) return 0;
    double chance;
    int error = chance_of(player, &found, &chance);
    if (error) return error;
    for (int i = 0; i < found.members + found.walls; i++) {
        int32_t spot = found.spots[i];
        bool is_unavoidable =
            i < found.members && chance >= msi_real_risk(player, spot) * (1 - MSI_ROUNDING);
        if (is_unavoidable && msi_may_guess(player, spot)) return spot;
        float *rescue = &player->rescues[spot];
        if (found.members == 2) {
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
    return consider(player, chain);
}

/* Tries the block whose top left cell is `corner`. Returns what `consider` does.
 *
 * On the classic board, a parity test turns most blocks away at little cost. A cell counts the sets
 * differently just when an odd number of members are beside it. Those cells are the exclusive or of
 * the members' neighbours:
 *
 *     x x x .       . x x x       x . . x
 *     x a x .   ^   . x b x   =   x a b x
 *     x x x .       . x x x       x . . x
 */
MSI_INLINE int32_t consider_block(msi_player *player, int32_t corner, const int *offsets,
                                  int members) {
    const msi_position *position = &player->solver.position;
    swap block = {.members = members};
    uint64_t odd_clues = 0, odd_unknown = 0, inside = 0; /* frames */
    for (int i = 0; i < members; i++) {
        int rows_down = offsets[i] / MSI_FRAME_SIDE;
        int cols_right = offsets[i] % MSI_FRAME_SIDE;
        int32_t spot = corner + rows_down * position->stride + cols_right;
        if (position->geometry) { /* there is no border to stop at */
            if (spot >= position->spot_count) return 0;
            if (cols_right > 0 && ends_a_row(position, corner)) return 0;
        }
        msi_spot member = position->spots[spot];
        if (member.knowledge != MSI_UNKNOWN) return 0;
        block.spots[i] = spot;
        odd_clues ^= msi_frame(member.clues, offsets[i]);
        odd_unknown ^= msi_frame(member.unknown, offsets[i]);
        inside |= MSI_BIT(MSI_FRAME_CENTRE + offsets[i]);
    }
    if (!position->geometry) {
        uint64_t walls = odd_unknown & ~inside;
        if (odd_clues || msi_bit_count(walls) > MOST_WALLS) return 0;
    }
    return consider(player, block);
}

int32_t msi_find_swaps(msi_player *player) {
    const msi_position *position = &player->solver.position;
    size_t inside_border = (size_t)(position->rows * position->stride);
    memset(player->rescues + msi_spot_at(position, 0, 0), 0, inside_border * sizeof(float));
    msi_allow_work(&player->solver, MOST_WORK);
    int32_t forced = 0;
    int64_t unpolled = 0;
    for (int32_t spot = 0; spot < position->spot_count && !forced; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN) continue;
        if (msi_interrupted_after(player->solver.host, &unpolled, 1)) return MS_ERROR_INTERRUPTED;
        forced = consider_block(player, spot, ROW_PAIR, 2);
        if (!forced) forced = consider_block(player, spot, COLUMN_PAIR, 2);
        if (!forced) forced = consider_block(player, spot, SQUARE, 4);
        if (!forced && position->spots[spot].clues) forced = consider_chain(player, spot);
    }
    return forced == MS_ERROR_TOO_HARD ? 0 : forced;
}
