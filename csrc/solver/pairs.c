/* What follows from two clues together.
 *
 * A clue's "own" cells are its unknown neighbours that the other clue does not touch. Suppose that
 * one clue needs n more mines than the other, and has just n own cells. Then those are all mines,
 * and the other clue's own cells are all safe:
 *
 *     a b c d          The 2 needs one mine more than the 1, and d is its only own cell.
 *       1 2            So d is a mine, and a is safe. */
#include "position.h"

int msi_overlaps(const msi_position *position, int32_t clue, msi_overlap found[MSI_MOST_OVERLAPS]) {
    int count = 0;
    MSI_EACH_DIRECTION (to_cell, position->spots[clue].unknown) {
        int32_t shared = msi_neighbor(position, clue, to_cell);
        unsigned other_clues =
            position->spots[shared].clues ^ msi_back_bit(position, clue, to_cell);
        MSI_EACH_DIRECTION (to_other, other_clues) {
            int32_t other = msi_neighbor(position, shared, to_other);
            /* A search with a sentinel: it ends at this new entry unless `other` is listed. */
            found[count] = (msi_overlap){.clue = other};
            int at = 0;
            while (found[at].clue != other) at++;
            count += at == count;
            found[at].ours |= (uint8_t)(1 << to_cell);
            found[at].theirs |= msi_back_bit(position, shared, to_other);
        }
    }
    return count;
}

static void decide_neighbors(msi_position *position, int32_t clue, unsigned mask, bool is_mine) {
    MSI_EACH_DIRECTION (d, mask) msi_decide(position, msi_neighbor(position, clue, d), is_mine);
}

bool msi_compare_clue(msi_position *position, int32_t clue) {
    msi_overlap overlaps[MSI_MOST_OVERLAPS];
    int count = msi_overlaps(position, clue, overlaps);
    msi_spot ours = position->spots[clue];
    for (int i = 0; i < count; i++) {
        msi_spot theirs = position->spots[overlaps[i].clue];
        unsigned our_own = ours.unknown ^ overlaps[i].ours;
        unsigned their_own = theirs.unknown ^ overlaps[i].theirs;
        if (!our_own && !their_own) continue;

        bool ours_are_mines = ours.need - theirs.need == msi_direction_count(our_own);
        bool theirs_are_mines = theirs.need - ours.need == msi_direction_count(their_own);
        if (!ours_are_mines && !theirs_are_mines) continue;

        decide_neighbors(position, clue, our_own, ours_are_mines);
        decide_neighbors(position, overlaps[i].clue, their_own, theirs_are_mines);
        return true;
    }
    return false;
}

bool msi_compare_clues(msi_position *position) {
    int32_t kept = 0;
    int32_t decided_before = position->decided_count;
    for (int32_t i = 0; i < position->clue_count; i++) {
        int32_t clue = position->clues[i];
        if (!position->spots[clue].unknown) continue;
        position->clues[kept++] = clue;
        if (!position->stale[clue] || position->broken) continue;
        /* A clue that decided something stays stale, since another pair may decide more. */
        position->stale[clue] = msi_compare_clue(position, clue);
        msi_propagate(position);
    }
    position->clue_count = kept;
    return position->decided_count > decided_before;
}
