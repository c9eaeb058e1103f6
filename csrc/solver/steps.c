#include "steps.h"

enum { WORK_PER_WEIGHING = 30 };

/* Three clues A, B and C divide their cells into the seven boxes of a Venn diagram. With fewer
 * clues, some of the boxes are empty.
 *
 *     +-A--------------+
 *     | ONLY_A  +------+--------B-+
 *     |         | AB   |   ONLY_B |
 *     |    +----+------+-----+    |
 *     |    | AC | ABC  | BC  |    |
 *     +----+----+------+     |    |
 *          |    +------------+----+
 *          |      ONLY_C     |
 *          +-C---------------+
 */
enum { CLUE_A, CLUE_B, CLUE_C };
enum {
    ONLY_A = 1 << CLUE_A,
    ONLY_B = 1 << CLUE_B,
    ONLY_C = 1 << CLUE_C,
    AB = ONLY_A | ONLY_B,
    AC = ONLY_A | ONLY_C,
    BC = ONLY_B | ONLY_C,
    ABC = ONLY_A | ONLY_B | ONLY_C,
    BOXES = ABC + 1
};

/* Finds the decided boxes by enumeration. It tries every count of mines in the four shared boxes,
 * and each clue's own box must then hold the rest of what that clue needs.
 *
 * For example, A needs 1 and B needs 2, with one cell in ONLY_A, two in AB and one in ONLY_B. The
 * only counts that fit are 0, 1 and 1, so ONLY_A is safe and ONLY_B is a mine. */
static void find_decided_boxes(const int32_t size[BOXES], const int32_t need[MSI_FEW_CLUES],
                               msi_small_step *step) {
    unsigned has_cells = 0, can_be_mine = 0, can_be_safe = 0; /* sets of boxes */
    for (int box = ONLY_A; box < BOXES; box++) has_cells |= (unsigned)(size[box] > 0) << box;

    int32_t mines[BOXES];
    for (mines[ABC] = 0; mines[ABC] <= size[ABC]; mines[ABC]++) {
        for (mines[AB] = 0; mines[AB] <= size[AB]; mines[AB]++) {
            for (mines[AC] = 0; mines[AC] <= size[AC]; mines[AC]++) {
                mines[ONLY_A] = need[CLUE_A] - mines[ABC] - mines[AB] - mines[AC];
                if (mines[ONLY_A] < 0 || mines[ONLY_A] > size[ONLY_A]) continue;
                for (mines[BC] = 0; mines[BC] <= size[BC]; mines[BC]++) {
                    mines[ONLY_B] = need[CLUE_B] - mines[ABC] - mines[AB] - mines[BC];
                    mines[ONLY_C] = need[CLUE_C] - mines[ABC] - mines[AC] - mines[BC];
                    if (mines[ONLY_B] < 0 || mines[ONLY_B] > size[ONLY_B]) continue;
                    if (mines[ONLY_C] < 0 || mines[ONLY_C] > size[ONLY_C]) continue;
                    for (int box = ONLY_A; box < BOXES; box++) {
                        can_be_mine |= (unsigned)(mines[box] > 0) << box;
                        can_be_safe |= (unsigned)(mines[box] < size[box]) << box;
                    }
                }
            }
        }
    }
    step->mined_boxes = has_cells & ~can_be_safe;
    step->safe_boxes = has_cells & ~can_be_mine;
}

/* The box of the cells that only the total counts, or 0 if the step does not use the total. */
static unsigned box_of_total(const msi_small_step *step) {
    return (unsigned)step->total << step->number_count;
}

/* The index of a spot among the step's first `count` spots, or `count` if it is not there. */
MSI_INLINE int index_of(const msi_small_step *step, int count, int32_t spot) {
    int at = 0;
    while (at < count && step->spots[at] != spot) at++;
    return at;
}

/* Lists the unknown spots beside the step's numbers, each with its box. */
MSI_INLINE void list_spots(const msi_position *position, msi_small_step *step) {
    step->spot_count = 0;
    for (int i = 0; i < step->number_count; i++) {
        int listed_before = step->spot_count;
        MSI_EACH_DIRECTION (d, position->spots[step->numbers[i]].unknown) {
            int32_t spot = msi_neighbor(position, step->numbers[i], d);
            int at = index_of(step, listed_before, spot);
            if (at == listed_before) {
                at = step->spot_count++;
                step->spots[at] = spot;
                step->boxes[at] = (uint8_t)box_of_total(step);
            }
            step->boxes[at] |= (uint8_t)(1 << i);
        }
    }
}

bool msi_solve_step(msi_solver *solver, msi_small_step *step) {
    const msi_position *position = &solver->position;
    list_spots(position, step);

    int32_t size[BOXES] = {0}, need[MSI_FEW_CLUES] = {0};
    for (int at = 0; at < step->spot_count; at++) size[step->boxes[at]]++;
    for (int i = 0; i < step->number_count; i++) need[i] = position->spots[step->numbers[i]].need;
    if (step->total) {
        need[step->number_count] = position->mines_left;
        size[box_of_total(step)] = position->unknown_count - step->spot_count;
    }
    find_decided_boxes(size, need, step);
    solver->work += WORK_PER_WEIGHING;
    return (step->mined_boxes | step->safe_boxes) != 0;
}

/* Decides every unknown spot that is beside none of the step's numbers. */
static void decide_other_spots(msi_position *position, const msi_small_step *step, bool is_mine) {
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        if (position->spots[spot].knowledge != MSI_UNKNOWN) continue;
        bool is_listed = index_of(step, step->spot_count, spot) < step->spot_count;
        if (!is_listed) msi_decide(position, spot, is_mine);
    }
}

void msi_take_step(msi_solver *solver, const msi_small_step *step) {
    msi_position *position = &solver->position;
    unsigned decided_boxes = step->mined_boxes | step->safe_boxes;
    if (step->total && msi_has_box(decided_boxes, box_of_total(step)))
        decide_other_spots(position, step, msi_has_box(step->mined_boxes, box_of_total(step)));
    for (int at = 0; at < step->spot_count; at++) {
        unsigned box = step->boxes[at];
        if (msi_has_box(decided_boxes, box))
            msi_decide(position, step->spots[at], msi_has_box(step->mined_boxes, box));
    }
}

/* Tries each way to add numbers from the list until the step has `clue_count` clues, and stops at
 * the first that meets the goal. Returns whether one did. */
static bool complete_step(msi_solver *solver, const int32_t *numbers, int32_t count, int clue_count,
                          msi_step_goal goal, msi_small_step *step) {
    if (step->number_count + step->total == clue_count) {
        bool decides = msi_solve_step(solver, step);
        return goal == MSI_SAFE_CELL ? step->safe_boxes != 0 : decides;
    }
    int place = step->number_count++;
    for (int32_t i = 0; i < count; i++) {
        if (!solver->position.spots[numbers[i]].unknown) continue;
        step->numbers[place] = numbers[i];
        if (complete_step(solver, numbers + i + 1, count - i - 1, clue_count, goal, step))
            return true;
    }
    step->number_count = place;
    return false;
}

bool msi_find_step_around(msi_solver *solver, int32_t centre, int clue_count, msi_step_goal goal,
                          msi_small_step *step) {
    msi_overlap overlaps[MSI_MOST_OVERLAPS];
    int32_t others[MSI_MOST_OVERLAPS];
    int32_t count = clue_count > 1 ? msi_overlaps(&solver->position, centre, overlaps) : 0;
    for (int32_t i = 0; i < count; i++) others[i] = overlaps[i].clue;
    step->numbers[0] = centre;
    step->number_count = 1;
    step->total = false;
    return complete_step(solver, others, count, clue_count, goal, step);
}

bool msi_find_step_with_total(msi_solver *solver, const int32_t *numbers, int32_t count,
                              int clue_count, msi_step_goal goal, msi_small_step *step) {
    if (!msi_total_can_help(&solver->position, clue_count - 1)) return false;
    step->number_count = 0;
    step->total = true;
    return complete_step(solver, numbers, count, clue_count, goal, step);
}

/* Sweeps as if these numbers were the position's only clues. */
static int sweep_only(msi_solver *solver, int32_t *numbers, int32_t count) {
    msi_position *position = &solver->position;
    int32_t *all_clues = position->clues;
    int32_t all_count = position->clue_count;
    position->clues = numbers;
    position->clue_count = count;
    int error = msi_sweep(solver);
    position->clues = all_clues;
    position->clue_count = all_count;
    return error;
}

int msi_take_large_step(msi_solver *solver, int32_t *numbers, int32_t count, bool total) {
    int error = sweep_only(solver, numbers, count);
    if (error) return error;
    bool needs_weighing = total && msi_total_matters(solver);
    if (needs_weighing) {
        error = msi_count_layouts(solver);
        if (!error) error = msi_weigh(solver);
        if (error) return error;
    }
    msi_decide_swept(solver, needs_weighing);
    return MS_OK;
}
