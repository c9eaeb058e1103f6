/* What follows from two clues together. If one needs as many more mines than another as it has
 * cells of its own, those are all mines, and the other's own cells are all safe. */
#include "position.h"

int ms_overlaps(const ms_position *position, int32_t clue, ms_overlap found[MS_MOST_OVERLAPS]) {
    int count = 0;
    MS_EACH_DIRECTION (out, position->spots[clue].unknown) {
        int32_t shared = ms_next(position, clue, out);
        MS_EACH_DIRECTION (on, position->spots[shared].clues ^ ms_back_bit(position, clue, out)) {
            int at = 0;
            found[count] = (ms_overlap){ms_next(position, shared, on), 0, 0};
            while (found[at].clue != found[count].clue) at++;
            found[at].ours |= (uint8_t)(1 << out);
            found[at].theirs |= ms_back_bit(position, shared, on);
            count += at == count;
        }
    }
    return count;
}

static bool compare_linked(ms_position *position, int32_t clue) {
    ms_overlap others[MS_MOST_OVERLAPS];
    ms_spot ours = position->spots[clue];
    for (int i = 0, count = ms_overlaps(position, clue, others); i < count; i++) {
        ms_spot theirs = position->spots[others[i].clue];
        unsigned our_cells = ours.unknown ^ others[i].ours,
                 their_cells = theirs.unknown ^ others[i].theirs;
        bool ours_full = ours.need - theirs.need == ms_direction_count(our_cells);
        bool theirs_full = theirs.need - ours.need == ms_direction_count(their_cells);
        if (!(our_cells | their_cells) || !(ours_full || theirs_full)) continue;
        MS_EACH_DIRECTION (d, our_cells) ms_decide(position, ms_next(position, clue, d), ours_full);
        MS_EACH_DIRECTION (d, their_cells)
            ms_decide(position, ms_next(position, others[i].clue, d), !ours_full);
        return true;
    }
    return false;
}

static void decide_frame(ms_position *position, int32_t centre, uint64_t frame, bool is_mine) {
    for (; frame; frame &= frame - 1) {
        int bit = ms_lowest_bit(frame);
        int down = bit / MS_FRAME_SIDE - MS_FRAME_MARGIN,
            right = bit % MS_FRAME_SIDE - MS_FRAME_MARGIN;
        ms_decide(position, centre + down * position->stride + right, is_mine);
    }
}

/* As compare_linked, but quicker. */
static bool compare_in_frame(ms_position *position, int32_t clue) {
    ms_spot ours = position->spots[clue];
    uint64_t our_cells = ms_frame(ours.unknown, 0), compared = MS_BIT(MS_FRAME_CENTRE);
    MS_EACH_DIRECTION (out, ours.unknown) {
        int32_t shared = clue + position->step[out];
        MS_EACH_DIRECTION (on, position->spots[shared].clues) {
            int offset = ms_frame_step(out) + ms_frame_step(on);
            if (compared & MS_BIT(MS_FRAME_CENTRE + offset)) continue;
            compared |= MS_BIT(MS_FRAME_CENTRE + offset);
            ms_spot theirs = position->spots[shared + position->step[on]];
            uint64_t their_cells = ms_frame(theirs.unknown, offset);
            int both = ms_bit_count(our_cells & their_cells), excess = ours.need - theirs.need;
            bool ours_full = excess == ms_direction_count(ours.unknown) - both;
            bool theirs_full = -excess == ms_direction_count(theirs.unknown) - both;
            if (our_cells == their_cells || !(ours_full || theirs_full)) continue;
            decide_frame(position, clue, our_cells & ~their_cells, ours_full);
            decide_frame(position, clue, their_cells & ~our_cells, !ours_full);
            return true;
        }
    }
    return false;
}

bool ms_compare_clue(ms_position *position, int32_t clue) {
    return position->geometry ? compare_linked(position, clue) : compare_in_frame(position, clue);
}

bool ms_compare_clues(ms_position *position) {
    int32_t kept = 0, decided_before = position->decided_count;
    for (int32_t i = 0; i < position->clue_count; i++) {
        int32_t clue = position->clues[i];
        if (!position->spots[clue].unknown) continue;
        position->clues[kept++] = clue;
        if (!position->stale[clue] || position->broken) continue;
        position->stale[clue] = ms_compare_clue(position, clue);
        ms_propagate(position);
    }
    position->clue_count = kept;
    return position->decided_count > decided_before;
}
