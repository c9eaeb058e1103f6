/* Works a position out, by the easiest step each time, until every goal is decided.
 *
 * Each size of small step has a queue of the numbers around which it has yet to be tried, and a
 * number comes back only when a cell beside it is decided. A large step is looked for close to a
 * cell that is known to follow. So a step costs about the same on a board of any size. */
#include "proof.h"
#include "shrink.h"

enum { FIRST_REACH = 8 };

/* The bits of a spot's mark. Bit n, from 1 to MSI_FEW_CLUES, says that it is in queue n. */
enum { GATHERED = 1 };

/* A ring with a place for each of the position's clues. */
typedef struct {
    int32_t *spots;
    size_t first, count;
} queue;

typedef struct {
    msi_proof *proof;
    const uint8_t *goals;
    int32_t goals_left;
    uint8_t *marks; /* for each spot */
    size_t capacity;
    queue queues[MSI_FEW_CLUES + 1]; /* by the size of the step, from 1 on */

    /* The search for large steps makes rounds of the "targets": the spots that the numbers decide
     * without the total. It gathers up to `reach` numbers around each. */
    int32_t *gathered;
    int32_t *targets; /* NULL until the first search */
    int32_t target_count, next_target;
    int32_t reach;
    bool round_found_step;
} worker;

/* ---- Small steps ---- */

static void enqueue(worker *work, int size, int32_t number) {
    queue *line = &work->queues[size];
    uint8_t bit = (uint8_t)(1 << size);
    if (work->marks[number] & bit) return;
    work->marks[number] |= bit;
    line->spots[(line->first + line->count++) % work->capacity] = number;
}

static int32_t dequeue(worker *work, int size) {
    queue *line = &work->queues[size];
    int32_t number = line->spots[line->first];
    line->first = (line->first + 1) % work->capacity;
    line->count--;
    work->marks[number] ^= (uint8_t)(1 << size);
    return number;
}

/* Passes a number that had no step of this size on to the next size. A step of three clues may be
 * centred on any number that overlaps it. */
static void pass_on(worker *work, int size, int32_t number) {
    if (size == MSI_FEW_CLUES) return;
    enqueue(work, size + 1, number);
    if (size + 1 < MSI_FEW_CLUES) return;
    msi_overlap others[MSI_MOST_OVERLAPS];
    int count = msi_overlaps(&work->proof->solver.position, number, others);
    for (int i = 0; i < count; i++) enqueue(work, MSI_FEW_CLUES, others[i].clue);
}

static bool find_small_step(worker *work, int size, msi_small_step *step) {
    msi_solver *solver = &work->proof->solver;
    msi_position *position = &solver->position;
    while (work->queues[size].count > 0) {
        int32_t number = dequeue(work, size);
        if (!position->spots[number].unknown) continue;
        if (msi_find_step_around(solver, number, size, MSI_ANY_CELL, step)) {
            enqueue(work, size, number); /* it may have more to give */
            return true;
        }
        pass_on(work, size, number);
    }
    if (!msi_total_can_help(position, size - 1)) return false;
    msi_sort_clues(position);
    return msi_find_step_with_total(solver, position->clues, position->clue_count, size,
                                    MSI_ANY_CELL, step);
}

/* ---- Large steps ---- */

/* Sets the `clues` masks around these numbers from all the open cells, after msi_forget_clues. */
static void recall_clues(msi_position *position, const int32_t *numbers, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        MSI_EACH_DIRECTION (d, position->spots[numbers[i]].unknown) {
            int32_t spot = msi_neighbor(position, numbers[i], d);
            MSI_EACH_DIRECTION (back, msi_directions(position, spot))
                if (position->spots[msi_neighbor(position, spot, back)].knowledge == MSI_OPEN)
                    position->spots[spot].clues |= (uint8_t)(1 << back);
        }
    }
}

/* An msi_is_enough: whether the last claim decides anything with its first `count` numbers. */
static int decides_with(void *context, int32_t count) {
    msi_proof *proof = context;
    msi_claim trial = proof->claims.at[proof->claims.count - 1];
    trial.count = count;
    int error = msi_replay(proof, &trial);
    bool decides = proof->solver.position.decided_count > trial.decided_before;
    msi_take_back(&proof->solver.position, trial.decided_before);
    return error ? error : decides;
}

/* If these clues decide anything, takes a step with no more of them than it needs. Returns whether
 * they do, or an error. */
static int try_large_step(msi_proof *proof, const int32_t *numbers, int32_t count, bool total) {
    msi_position *position = &proof->solver.position;
    int error = msi_add_claim(proof, numbers, count, total);
    if (error) return error;
    msi_claim *claim = &proof->claims.at[proof->claims.count - 1];
    msi_allow_work(&proof->solver, MSI_WORK_PER_TASK);
    msi_forget_clues(position, numbers, count);
    int decides = decides_with(proof, count);
    if (decides < 0) return decides;
    if (decides) {
        error = msi_shrink(msi_claim_numbers(proof, claim), &claim->count, decides_with, proof);
        if (!error) error = msi_replay(proof, claim);
        if (error) return error;
    } else {
        claim->count = 0;
        proof->claims.count--;
    }
    proof->numbers.count = (size_t)(claim->first + claim->count);
    recall_clues(position, numbers, count);
    return decides;
}

/* Adds the numbers beside a spot to the `count` that are gathered. Returns the new count. */
static int32_t gather_beside(worker *work, int32_t spot, int32_t count) {
    const msi_position *position = &work->proof->solver.position;
    MSI_EACH_DIRECTION (d, position->spots[spot].clues) {
        int32_t number = msi_neighbor(position, spot, d);
        if (work->marks[number] & GATHERED) continue;
        work->marks[number] |= GATHERED;
        work->gathered[count++] = number;
    }
    return count;
}

/* Lists about `reach` numbers by breadth-first search from a spot. Returns how many. */
static int32_t gather_around(worker *work, int32_t spot) {
    const msi_position *position = &work->proof->solver.position;
    int32_t count = gather_beside(work, spot, 0);
    for (int32_t i = 0; i < count && count < work->reach; i++)
        MSI_EACH_DIRECTION (d, position->spots[work->gathered[i]].unknown)
            count = gather_beside(work, msi_neighbor(position, work->gathered[i], d), count);
    for (int32_t i = 0; i < count; i++) work->marks[work->gathered[i]] ^= GATHERED;
    return count;
}

static int list_targets(worker *work) {
    msi_solver *solver = &work->proof->solver;
    msi_position *position = &solver->position;
    int32_t before = position->decided_count;
    if (!work->targets) work->targets = malloc((size_t)position->unknown_count * sizeof(int32_t));
    if (!work->targets) return MS_ERROR_MEMORY;
    msi_sort_clues(position);
    int error = msi_take_large_step(solver, position->clues, position->clue_count, false);
    if (error) return error;
    work->target_count = position->decided_count - before;
    work->next_target = 0;
    memcpy(work->targets, position->decided + before, (size_t)work->target_count * sizeof(int32_t));
    msi_take_back(position, before);
    return MS_OK;
}

/* Goes on with the round of the targets. Returns whether it took a step, or an error. */
static int continue_round(worker *work) {
    const msi_position *position = &work->proof->solver.position;
    for (; work->next_target < work->target_count; work->next_target++) {
        int32_t target = work->targets[work->next_target];
        if (position->spots[target].knowledge != MSI_UNKNOWN) continue;
        int32_t count = gather_around(work, target);
        int took = try_large_step(work->proof, work->gathered, count, false);
        if (took != 0) return took;
    }
    return false;
}

/* Returns whether it took a step, or an error. The total is the last resort. */
static int take_large_step(worker *work) {
    const msi_position *position = &work->proof->solver.position;
    do {
        int took = continue_round(work);
        if (took != 0) {
            work->round_found_step = true;
            return took;
        }
        bool was_in_vain = work->target_count > 0 && !work->round_found_step;
        if (was_in_vain) work->reach *= 2;
        work->round_found_step = false;
        int error = list_targets(work);
        if (error) return error;
    } while (work->target_count > 0);
    return try_large_step(work->proof, position->clues, position->clue_count, position->has_total);
}

/* ---- The whole job ---- */

/* Returns whether it took a step, or an error. */
static int take_easiest_step(worker *work) {
    msi_small_step step;
    for (int size = 1; size <= MSI_FEW_CLUES; size++) {
        if (!find_small_step(work, size, &step)) continue;
        int error = msi_add_claim(work->proof, step.numbers, step.number_count, step.total);
        if (error) return error;
        msi_take_step(&work->proof->solver, &step);
        return true;
    }
    return take_large_step(work);
}

static int reach_goals(worker *work) {
    msi_solver *solver = &work->proof->solver;
    const msi_position *position = &solver->position;
    for (int32_t i = 0; i < position->clue_count; i++) enqueue(work, 1, position->clues[i]);
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        work->goals_left += work->goals[spot];

    while (work->goals_left > 0) {
        int32_t before = position->decided_count;
        msi_allow_work(solver, MSI_WORK_PER_TASK);
        int took = take_easiest_step(work);
        if (took <= 0) return took;
        for (int32_t i = before; i < position->decided_count; i++) {
            int32_t spot = position->decided[i];
            work->goals_left -= work->goals[spot];
            MSI_EACH_DIRECTION (d, msi_directions(position, spot)) {
                int32_t neighbor = msi_neighbor(position, spot, d);
                if (position->spots[neighbor].knowledge == MSI_OPEN) enqueue(work, 1, neighbor);
            }
        }
        int error = msi_spend(solver, position->decided_count - before);
        if (error) return error;
    }
    return MS_OK;
}

int msi_work_out(msi_proof *proof, const uint8_t *goals) {
    const msi_position *position = &proof->solver.position;
    worker work = {.proof = proof, .goals = goals, .reach = FIRST_REACH};
    work.capacity = (size_t)position->clue_count + 1;
    work.marks = calloc((size_t)position->spot_count, 1);
    /* The queues follow `gathered`, in one allocation. */
    work.gathered = malloc((1 + MSI_FEW_CLUES) * work.capacity * sizeof(int32_t));
    int error = MS_ERROR_MEMORY;
    if (work.marks && work.gathered) {
        for (size_t size = 1; size <= MSI_FEW_CLUES; size++)
            work.queues[size].spots = work.gathered + size * work.capacity;
        error = reach_goals(&work);
    }
    free(work.marks);
    free(work.gathered);
    free(work.targets);
    return error;
}
