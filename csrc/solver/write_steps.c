/* Writes a finished proof as the steps that the host gets. They take one allocation: the steps,
 * then all their clues, then all their cells. */
#include "proof.h"
#include "signs.h"

typedef struct {
    msi_position *position;
    const uint8_t *view;
    int32_t total;
    ms_clue *clues; /* where the next clue goes */
    ms_cell *cells; /* and the next cell */
} writer;

static ms_cell cell_at(const msi_position *position, int32_t spot) {
    return msi_cell_at(msi_position_grid(position), msi_cell_of(position, spot));
}

/* Sorts the spots, and writes the cells of those that have this knowledge. Returns how many. */
static size_t write_cells(writer *out, int32_t *spots, int32_t count, msi_knowledge knowledge) {
    const ms_cell *first = out->cells;
    msi_sort_spots(spots, count);
    for (int32_t i = 0; i < count; i++)
        if (out->position->spots[spots[i]].knowledge == knowledge)
            *out->cells++ = cell_at(out->position, spots[i]);
    return (size_t)(out->cells - first);
}

static void write_number(writer *out, int32_t number) {
    const msi_position *position = out->position;
    int32_t spots[MS_MAX_NEIGHBORS];
    int32_t count = 0;
    MSI_EACH_DIRECTION (d, position->spots[number].unknown)
        spots[count++] = msi_neighbor(position, number, d);
    *out->clues++ = (ms_clue){
        .cell = cell_at(position, number),
        .number = out->view[msi_cell_of(position, number)],
        .mines = position->spots[number].need,
        .undecided = out->cells,
        .undecided_count = (size_t)count,
    };
    write_cells(out, spots, count, MSI_UNKNOWN);
}

static void write_total(writer *out) {
    const msi_position *position = out->position;
    *out->clues++ = (ms_clue){
        .cell = {-1, -1},
        .number = out->total,
        .mines = position->mines_left,
        .undecided = out->cells,
        .undecided_count = (size_t)position->unknown_count,
    };
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        if (position->spots[spot].knowledge == MSI_UNKNOWN) *out->cells++ = cell_at(position, spot);
}

/* Writes the latest claim that the position has taken, and takes it back. */
static int write_step(writer *out, msi_proof *proof, const msi_claim *claim, ms_step *step) {
    int32_t *numbers = msi_claim_numbers(proof, claim);
    int32_t *decided = out->position->decided + claim->decided_before;
    int32_t decided_count = out->position->decided_count - claim->decided_before;
    step->total = claim->total;
    step->numbers = out->cells;
    step->number_count = write_cells(out, numbers, claim->count, MSI_OPEN);
    step->safe = out->cells;
    step->safe_count = write_cells(out, decided, decided_count, MSI_KNOWN_SAFE);
    step->mines = out->cells;
    step->mine_count = write_cells(out, decided, decided_count, MSI_KNOWN_MINE);

    msi_take_back(out->position, claim->decided_before);
    ms_clue *clues = out->clues;
    for (int32_t i = 0; i < claim->count; i++) write_number(out, numbers[i]);
    if (claim->total) write_total(out);
    step->clues = clues;
    step->clue_count = (size_t)(out->clues - clues);
    msi_allow_work(&proof->solver, MSI_WORK_PER_TASK);
    return msi_spend(&proof->solver, decided_count + msi_choose_signs(step, clues));
}

/* Takes every claim, and counts the clues and the cells that their steps will list. */
static int replay_all(msi_proof *proof, size_t *clue_count, size_t *cell_count) {
    const msi_position *position = &proof->solver.position;
    for (size_t i = 0; i < proof->claims.count; i++) {
        msi_claim *claim = &proof->claims.at[i];
        const int32_t *numbers = msi_claim_numbers(proof, claim);
        *clue_count += (size_t)claim->count + claim->total;
        for (int32_t at = 0; at < claim->count; at++)
            *cell_count += 1 + (size_t)msi_direction_count(position->spots[numbers[at]].unknown);
        if (claim->total) *cell_count += (size_t)position->unknown_count;

        claim->decided_before = position->decided_count;
        msi_allow_work(&proof->solver, MSI_WORK_PER_TASK);
        int error = msi_replay(proof, claim);
        if (error) return error;
    }
    *cell_count += (size_t)position->decided_count;
    return MS_OK;
}

int msi_write_steps(msi_proof *proof, const uint8_t *view, int32_t mines, ms_step **written) {
    size_t step_count = proof->claims.count, clue_count = 0, cell_count = 0;
    int error = replay_all(proof, &clue_count, &cell_count);
    if (error) return error;
    ms_step *steps = malloc(step_count * sizeof(ms_step) + clue_count * sizeof(ms_clue) +
                            cell_count * sizeof(ms_cell));
    if (!steps) return MS_ERROR_MEMORY;

    writer out = {.position = &proof->solver.position, .view = view, .total = mines};
    out.clues = (ms_clue *)(steps + step_count);
    out.cells = (ms_cell *)(out.clues + clue_count);
    for (size_t i = step_count; i > 0 && !error; i--)
        error = write_step(&out, proof, &proof->claims.at[i - 1], &steps[i - 1]);
    if (error)
        free(steps);
    else
        *written = steps;
    return error;
}
