#include "steps.h"

enum { BOXES = 1 << MSI_FEW_CLUES, WORK_PER_WEIGHING = 30 };

/* Tries each number of mines in the boxes that clues share, which settles the other three. */
static void find_decided(const int32_t size[BOXES], const int32_t need[MSI_FEW_CLUES],
                         msi_small_step *step) {
    unsigned filled = 0, can_be_mine = 0, can_be_safe = 0;
    for (int box = 1; box < BOXES; box++) filled |= (unsigned)(size[box] > 0) << box;
    int32_t in[BOXES];
    for (in[7] = 0; in[7] <= size[7]; in[7]++) {
        for (in[3] = 0; in[3] <= size[3]; in[3]++) {
            for (in[5] = 0; in[5] <= size[5]; in[5]++) {
                in[1] = need[0] - in[7] - in[3] - in[5];
                for (in[6] = 0; in[6] <= size[6] && in[1] >= 0 && in[1] <= size[1]; in[6]++) {
                    in[2] = need[1] - in[7] - in[3] - in[6];
                    in[4] = need[2] - in[7] - in[5] - in[6];
                    if (in[2] < 0 || in[2] > size[2] || in[4] < 0 || in[4] > size[4]) continue;
                    for (int box = 1; box < BOXES; box++) {
                        can_be_mine |= (unsigned)(in[box] > 0) << box;
                        can_be_safe |= (unsigned)(in[box] < size[box]) << box;
                    }
                }
            }
        }
    }
    step->mined = filled & ~can_be_safe;
    step->safe = filled & ~can_be_mine;
}

static unsigned total_bit(const msi_small_step *step) {
    return (unsigned)step->total << step->number_count;
}

bool msi_weigh_step(msi_solver *solver, msi_small_step *step) {
    const msi_position *position = &solver->position;
    int32_t size[BOXES] = {0}, need[MSI_FEW_CLUES] = {0};
    step->spot_count = 0;
    for (int i = 0; i < step->number_count; i++) {
        msi_spot number = position->spots[step->numbers[i]];
        need[i] = number.need;
        int earlier = step->spot_count;
        MSI_EACH_DIRECTION (d, number.unknown) {
            int32_t spot = msi_neighbor(position, step->numbers[i], d);
            int at = 0;
            while (at < earlier && step->spots[at] != spot) at++;
            if (at == earlier)
                at = step->spot_count++, step->spots[at] = spot,
                step->boxes[at] = (uint8_t)total_bit(step);
            step->boxes[at] |= (uint8_t)(1 << i);
        }
    }
    for (int at = 0; at < step->spot_count; at++) size[step->boxes[at]]++;
    if (step->total) {
        need[step->number_count] = position->mines_left;
        size[total_bit(step)] = position->unknown_count - step->spot_count;
    }
    find_decided(size, need, step);
    solver->work += WORK_PER_WEIGHING;
    return step->mined | step->safe;
}

void msi_take_step(msi_solver *solver, const msi_small_step *step) {
    msi_position *position = &solver->position;
    unsigned decided = step->mined | step->safe, rest = total_bit(step);
    for (int32_t spot = 0; rest && decided >> rest & 1 && spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN) continue;
        int at = 0;
        while (at < step->spot_count && step->spots[at] != spot) at++;
        if (at == step->spot_count) msi_decide(position, spot, step->mined >> rest & 1);
    }
    for (int at = 0; at < step->spot_count; at++)
        if (decided >> step->boxes[at] & 1)
            msi_decide(position, step->spots[at], step->mined >> step->boxes[at] & 1);
}

/* Tries the step with each way to add numbers from the list, until it has `size` clues. */
static bool complete(msi_solver *solver, const int32_t *numbers, int32_t count, int size, bool safe,
                     msi_small_step *step) {
    if (step->number_count + step->total == size)
        return msi_weigh_step(solver, step) && (!safe || step->safe);
    int place = step->number_count++;
    for (int32_t i = 0; i < count; i++) {
        if (!solver->position.spots[step->numbers[place] = numbers[i]].unknown) continue;
        if (complete(solver, numbers + i + 1, count - i - 1, size, safe, step)) return true;
    }
    step->number_count = place;
    return false;
}

bool msi_find_step_around(msi_solver *solver, int32_t centre, int size, bool safe,
                          msi_small_step *step) {
    msi_overlap overlaps[MSI_MOST_OVERLAPS];
    int32_t others[MSI_MOST_OVERLAPS],
        count = size > 1 ? msi_overlaps(&solver->position, centre, overlaps) : 0;
    for (int32_t i = 0; i < count; i++) others[i] = overlaps[i].clue;
    step->numbers[0] = centre, step->number_count = 1, step->total = false;
    return complete(solver, others, count, size, safe, step);
}

bool msi_find_step_with_total(msi_solver *solver, const int32_t *numbers, int32_t count, int size,
                              bool safe, msi_small_step *step) {
    step->number_count = 0, step->total = true;
    return msi_total_can_help(&solver->position, size - 1) &&
           complete(solver, numbers, count, size, safe, step);
}

int msi_take_large_step(msi_solver *solver, int32_t *numbers, int32_t count, bool total) {
    msi_position *position = &solver->position;
    int32_t *all = position->clues, all_count = position->clue_count;
    position->clues = numbers, position->clue_count = count;
    int error = msi_sweep(solver);
    position->clues = all, position->clue_count = all_count;
    total = total && !error && msi_total_matters(solver);
    if (total && !(error = msi_count_layouts(solver))) error = msi_weigh(solver);
    if (!error) msi_decide_swept(solver, total);
    return error;
}
