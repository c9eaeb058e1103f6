/* Finds 50/50s, present and possible. A swap is two equal sets of cells, mines on one or on the
 * other, that every number outside counts alike. Cells that would count them differently are its
 * walls: if those are all mines, only a guess can settle the swap. Opening a member or a wall now
 * therefore costs less than its risk suggests, by the chance of the layouts that were lost anyway.
 */
#include "player.h"

enum { MOST_MEMBERS = 8, MOST_WALLS = 2, MOST_WORK = 40 * 1000 * 1000 };
enum { RIGHT = 1, BELOW = MSI_FRAME_SIDE }; /* steps in a frame */

typedef struct {
    int32_t spots[MOST_MEMBERS + MOST_WALLS]; /* members, from each set in turn; then walls */
    int members, walls;
} swap;

static bool holds(const swap *found, int32_t spot) {
    for (int i = 0; i < found->members + found->walls; i++)
        if (found->spots[i] == spot) return true;
    return false;
}

MSI_INLINE bool is_beside(const msi_position *position, int32_t spot, int32_t other) {
    if (position->geometry) return msi_bit_towards(position, spot, other) != 0;
    int32_t apart = abs(other - spot);
    return (apart == 1) | (abs(apart - position->stride) <= 1);
}

/* How many more of the first set than of the second lie beside a spot. */
static int imbalance(const msi_position *position, const swap *found, int32_t spot) {
    int excess = 0;
    for (int i = 0; i < found->members; i += 2)
        excess += is_beside(position, spot, found->spots[i]) -
                  is_beside(position, spot, found->spots[i + 1]);
    return excess;
}

/* False if an open number tells the sets apart, or too many cells could. */
static bool find_walls(const msi_position *position, swap *found) {
    for (int i = 0; i < found->members; i++) {
        msi_spot member = position->spots[found->spots[i]];
        MSI_EACH_DIRECTION (d, member.unknown | member.clues) {
            int32_t spot = msi_neighbor(position, found->spots[i], d);
            if (!imbalance(position, found, spot) || holds(found, spot)) continue;
            if (member.clues >> d & 1 || found->walls == MOST_WALLS) return false;
            found->spots[found->members + found->walls++] = spot;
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
        bool is_mine = i >= found->members || i % 2 == 0;
        touches_clue |= position->spots[spot].clues != 0;
        *chance *= is_mine ? msi_real_risk(player, spot) : 1 - msi_real_risk(player, spot);
        msi_decide(position, spot, is_mine);
    }
    int error = MS_OK;
    if (touches_clue) { /* otherwise the cells are as good as independent */
        msi_propagate(position);
        if (!(error = msi_sweep(solver))) error = msi_count_layouts(solver);
        *chance = error ? 0 : msi_big_share(solver->layouts, player->layouts);
    }
    msi_take_back(position, before);
    return error == MS_ERROR_CONTRADICTION ? MS_OK : error;
}

/* Returns a member that is a mine only when the swap stands, or 0, or an error. */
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
        float *rescue = &player->rescues[spot]; /* longer swaps are found more than once */
        *rescue = (float)(found.members == 2 ? *rescue + chance : MSI_MAX(*rescue, chance));
    }
    return 0;
}

/* The other cell of a clue that has two, if that one is not in the chain yet; otherwise 0. */
static int32_t next_link(const msi_position *position, const swap *chain, int32_t spot) {
    MSI_EACH_DIRECTION (out, position->spots[spot].clues) {
        int32_t clue = msi_neighbor(position, spot, out);
        if (msi_direction_count(position->spots[clue].unknown) != 2) continue;
        MSI_EACH_DIRECTION (on, position->spots[clue].unknown)
            if (!holds(chain, msi_neighbor(position, clue, on)))
                return msi_neighbor(position, clue, on);
    }
    return 0;
}

/* Only on a geometry, which has no border, does the next row follow at once. */
static bool ends_a_row(const msi_position *position, int32_t spot) {
    return position->geometry && spot % position->cols == 0;
}

static int32_t consider_chain(msi_player *player, int32_t spot) {
    const msi_position *position = &player->solver.position;
    swap chain = {{0}, 0, 0};
    for (; spot && chain.members < MOST_MEMBERS; spot = next_link(position, &chain, spot))
        chain.spots[chain.members++] = spot;
    int32_t apart = chain.spots[1] - chain.spots[0];
    bool is_found_otherwise =
        chain.members == 2 && (apart < 0 || apart == position->stride ||
                               (apart == 1 && !ends_a_row(position, chain.spots[0])));
    return chain.members % 2 || is_found_otherwise ? 0 : consider(player, chain);
}

/* A pair or a square of cells, given by their offsets in a frame. On the classic board a cell is
 * unbalanced just when an odd number of members are beside it, which turns most blocks away at
 * little cost. */
MSI_INLINE int32_t consider_block(msi_player *player, int32_t corner, const int *offsets,
                                  int members) {
    const msi_position *position = &player->solver.position;
    swap block = {{0}, members, 0};
    uint64_t clues = 0, walls = 0, inside = 0;
    for (int i = 0; i < members; i++) {
        block.spots[i] = corner + offsets[i] / BELOW * position->stride + offsets[i] % BELOW;
        if (position->geometry && (block.spots[i] >= position->spot_count ||
                                   (offsets[i] % BELOW && ends_a_row(position, corner))))
            return 0;
        msi_spot member = position->spots[block.spots[i]];
        if (member.knowledge != MSI_UNKNOWN) return 0;
        clues ^= msi_frame(member.clues, offsets[i]);
        walls ^= msi_frame(member.unknown, offsets[i]);
        inside |= MSI_BIT(MSI_FRAME_CENTRE + offsets[i]);
    }
    bool hopeless = !position->geometry && (clues || msi_bit_count(walls & ~inside) > MOST_WALLS);
    return hopeless ? 0 : consider(player, block);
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
        forced = consider_block(player, spot, (const int[]){0, RIGHT}, 2);
        if (!forced) forced = consider_block(player, spot, (const int[]){0, BELOW}, 2);
        if (!forced)
            forced = consider_block(player, spot, (const int[]){0, RIGHT, BELOW + RIGHT, BELOW}, 4);
        if (!forced && position->spots[spot].clues) forced = consider_chain(player, spot);
    }
    return forced == MS_ERROR_TOO_HARD ? 0 : forced;
}
