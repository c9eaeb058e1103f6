/* What follows from two clues together. If one needs as many more mines than another as it has
 * cells of its own, those are all mines, and the other's own cells are all safe. */
#include "position.h"

int msi_overlaps(const msi_position *position, int32_t clue, msi_overlap found[MSI_MOST_OVERLAPS]) {
    int count = 0;
    MSI_EACH_DIRECTION (out, position->spots[clue].unknown) {
        int32_t shared = msi_neighbor(position, clue, out);
        MSI_EACH_DIRECTION (on, position->spots[shared].clues ^ msi_back_bit(position, clue, out)) {
            int at = 0;
            found[count] = (msi_overlap){msi_neighbor(position, shared, on), 0, 0};
            while (found[at].clue != found[count].clue) at++;
            found[at].ours |= (uint8_t)(1 << out);
            found[at].theirs |= msi_back_bit(position, shared, on);
            count += at == count;
        }
    }
    return count;
}

static bool compare_linked(msi_position *position, int32_t clue) {
    msi_overlap others[MSI_MOST_OVERLAPS];
    msi_spot ours = position->spots[clue];
    for (int i = 0, count = msi_overlaps(position, clue, others); i < count; i++) {
        msi_spot theirs = position->spots[others[i].clue];
        unsigned our_cells = ours.unknown ^ others[i].ours,
                 their_cells = theirs.unknown ^ others[i].theirs;
        bool ours_full = ours.need - theirs.need == msi_direction_count(our_cells);
        bool theirs_full = theirs.need - ours.need == msi_direction_count(their_cells);
        if (!(our_cells | their_cells) || !(ours_full || theirs_full)) continue;
        MSI_EACH_DIRECTION (d, our_cells)
            msi_decide(position, msi_neighbor(position, clue, d), ours_full);
        MSI_EACH_DIRECTION (d, their_cells)
            msi_decide(position, msi_neighbor(position, others[i].clue, d), !ours_full);
        return true;
    }
    return false;
}

static void decide_frame(msi_position *position, int32_t centre, uint64_t frame, bool is_mine) {
    for (; frame; frame &= frame - 1) {
        int bit = msi_lowest_bit(frame);
        int down = bit / MSI_FRAME_SIDE - MSI_FRAME_MARGIN,
            right = bit % MSI_FRAME_SIDE - MSI_FRAME_MARGIN;
        msi_decide(position, centre + down * position->stride + right, is_mine);
    }
}

/* As compare_linked, but quicker. */
static bool compare_in_frame(msi_position *position, int32_t clue) {
    msi_spot ours = position->spots[clue];
    uint64_t our_cells = msi_frame(ours.unknown, 0), compared = MSI_BIT(MSI_FRAME_CENTRE);
    MSI_EACH_DIRECTION (out, ours.unknown) {
        int32_t shared = clue + position->offsets[out];
        MSI_EACH_DIRECTION (on, position->spots[shared].clues) {
            int offset = msi_frame_offset(out) + msi_frame_offset(on);
            if (compared & MSI_BIT(MSI_FRAME_CENTRE + offset)) continue;
            compared |= MSI_BIT(MSI_FRAME_CENTRE + offset);
            msi_spot theirs = position->spots[shared + position->offsets[on]];
            uint64_t their_cells = msi_frame(theirs.unknown, offset);
            int both = msi_bit_count(our_cells & their_cells), excess = ours.need - theirs.need;
            bool ours_full = excess == msi_direction_count(ours.unknown) - both;
            bool theirs_full = -excess == msi_direction_count(theirs.unknown) - both;
            if (our_cells == their_cells || !(ours_full || theirs_full)) continue;
            decide_frame(position, clue, our_cells & ~their_cells, ours_full);
            decide_frame(position, clue, their_cells & ~our_cells, !ours_full);
            return true;
        }
    }
    return false;
}

bool msi_compare_clue(msi_position *position, int32_t clue) {
    return position->geometry ? compare_linked(position, clue) : compare_in_frame(position, clue);
}

bool msi_compare_clues(msi_position *position) {
    int32_t kept = 0, decided_before = position->decided_count;
    for (int32_t i = 0; i < position->clue_count; i++) {
        int32_t clue = position->clues[i];
        if (!position->spots[clue].unknown) continue;
        position->clues[kept++] = clue;
        if (!position->stale[clue] || position->broken) continue;
        position->stale[clue] = msi_compare_clue(position, clue);
        msi_propagate(position);
    }
    position->clue_count = kept;
    return position->decided_count > decided_before;
}
