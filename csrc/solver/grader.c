#include "grader.h"

enum { WORK_PER_CELL = 16, WORK_PER_NUMBER = 8 };

int msi_grader_init(msi_grader *grader, ms_grid grid, const ms_host *host) {
    grader->memory = NULL;
    int error = msi_solver_init(&grader->solver, grid, host);
    if (error) return error;
    int32_t spots = grader->solver.position.spot_count;
    size_t words = 3 * msi_ranked_words(spots), cells = msi_area(grid);
    grader->memory = malloc(words * sizeof(uint64_t) + 4 * cells * sizeof(int32_t) + (size_t)spots);
    if (!grader->memory) return MS_ERROR_MEMORY;
    grader->scratch = (int32_t *)(grader->memory + words);
    for (size_t level = MS_MEDIUM; level <= MS_EXTREME; level++)
        grader->agendas[level].spots = grader->scratch + (level - 1) * cells;
    grader->listed = (uint8_t *)(grader->scratch + 4 * cells);
    return MS_OK;
}

void msi_grader_release(msi_grader *grader) {
    msi_solver_release(&grader->solver);
    free(grader->memory);
}

void msi_grader_start(msi_grader *grader, const uint8_t *board, int32_t mines, int32_t start,
                      ms_difficulty allowed) {
    msi_position *position = &grader->solver.position;
    int32_t spots = position->spot_count;
    grader->board = board, grader->allowed = allowed, grader->needed = MS_EASY, grader->seen = 0;
    grader->numbers = msi_ranked_empty(grader->memory, spots);
    for (size_t mined = 0; mined < 2; mined++)
        grader->undecided[mined] =
            msi_ranked_empty(grader->memory + (1 + mined) * msi_ranked_words(spots), spots);
    for (int32_t row = 0; row < position->rows; row++)
        for (int32_t spot = msi_spot_at(position, row, 0), end = spot + position->cols; spot < end;
             spot++, board++)
            msi_ranked_put(&grader->undecided[*board == MS_MINE], spot, *board != MS_VOID);
    for (int level = MS_MEDIUM; level <= MS_EXTREME; level++) grader->agendas[level].count = 0;
    memset(grader->listed, 0, (size_t)spots);
    msi_position_clear(position, mines);
    msi_decide(position, msi_spot_of(position, start), false);
    grader->solver.work += spots;
}

MSI_INLINE void list(msi_grader *grader, ms_difficulty level, int32_t spot) {
    if (grader->listed[spot] >> level & 1) return;
    grader->listed[spot] |= (uint8_t)(1 << level);
    grader->agendas[level].spots[grader->agendas[level].count++] = spot;
}

/* 0 once the agenda is empty. */
MSI_INLINE int32_t next(msi_grader *grader, ms_difficulty level) {
    if (!grader->agendas[level].count) return 0;
    int32_t spot = grader->agendas[level].spots[--grader->agendas[level].count];
    grader->listed[spot] ^= (uint8_t)(1 << level);
    return spot;
}

MSI_INLINE void list_numbers_beside(msi_grader *grader, int32_t spot) {
    const msi_position *position = &grader->solver.position;
    MSI_EACH_DIRECTION (d, position->spots[spot].clues)
        list(grader, MS_MEDIUM, msi_neighbor(position, spot, d));
}

/* Opens what is known to be safe, and all that single numbers then show to be. */
static int open_known_cells(msi_grader *grader) {
    msi_position *position = &grader->solver.position;
    int error = MS_OK;
    for (msi_propagate(position); grader->seen < position->decided_count && !error;
         grader->seen++) {
        int32_t spot = position->decided[grader->seen];
        bool is_mine = position->spots[spot].knowledge == MSI_KNOWN_MINE;
        msi_ranked_put(&grader->undecided[is_mine], spot, false);
        list_numbers_beside(grader, spot);
        if (!is_mine) msi_learn_number(position, spot, grader->board[msi_cell_of(position, spot)]);
        if (!is_mine && position->spots[spot].unknown) list(grader, MS_MEDIUM, spot);
        if (grader->seen + 1 == position->decided_count) msi_propagate(position);
        error = msi_spend(&grader->solver, WORK_PER_CELL);
    }
    return error;
}

static bool step_with_total(msi_grader *grader, int size) {
    msi_small_step step;
    if (!msi_total_can_help(&grader->solver.position, size - 1)) return false;
    msi_ranked_list(&grader->numbers, grader->scratch);
    if (!msi_find_step_with_total(&grader->solver, grader->scratch, grader->numbers.size, size,
                                  false, &step))
        return false;
    msi_take_step(&grader->solver, &step);
    return true;
}

/* Every number that changes passes through here, so this also keeps `numbers` and the agendas. */
static bool step_by_two(msi_grader *grader) {
    msi_position *position = &grader->solver.position;
    for (int32_t number; (number = next(grader, MS_MEDIUM));) {
        bool has_cells = position->spots[number].unknown;
        msi_ranked_put(&grader->numbers, number, has_cells);
        if (!has_cells || grader->allowed < MS_MEDIUM) continue;
        grader->solver.work += WORK_PER_NUMBER;
        if (msi_compare_clue(position, number)) return list(grader, MS_MEDIUM, number), true;
        if (grader->allowed < MS_HARD) continue;
        msi_overlap others[MSI_MOST_OVERLAPS];
        for (int i = msi_overlaps(position, number, others); i-- > 0;)
            list(grader, MS_HARD, others[i].clue);
        list(grader, MS_HARD, number);
        list(grader, MS_EXTREME, number);
    }
    return grader->allowed >= MS_MEDIUM && step_with_total(grader, 2);
}

static bool step_by_three(msi_grader *grader) {
    msi_small_step step;
    for (int32_t number; (number = next(grader, MS_HARD));) {
        if (!msi_find_step_around(&grader->solver, number, 3, false, &step)) continue;
        msi_take_step(&grader->solver, &step);
        return list(grader, MS_HARD, number), true;
    }
    return step_with_total(grader, 3);
}

/* Sweeps the components that have changed, or near the end, all of them with the total. */
static int step_by_many(msi_grader *grader) {
    msi_position *position = &grader->solver.position;
    msi_agenda *changed = &grader->agendas[MS_EXTREME];
    bool total = msi_total_can_help(position, grader->numbers.size);
    for (int32_t i = 0; !total && i < changed->count; i++)
        MSI_EACH_DIRECTION (out, position->spots[changed->spots[i]].unknown) {
            int32_t cell = msi_neighbor(position, changed->spots[i], out);
            MSI_EACH_DIRECTION (on, position->spots[cell].clues)
                list(grader, MS_EXTREME, msi_neighbor(position, cell, on));
        }
    int32_t count = 0, before = position->decided_count;
    while (changed->count) grader->scratch[count++] = next(grader, MS_EXTREME);
    if (total) msi_ranked_list(&grader->numbers, grader->scratch), count = grader->numbers.size;
    int error = msi_take_large_step(&grader->solver, grader->scratch, count, total);
    return error ? error : position->decided_count > before;
}

int msi_grader_run(msi_grader *grader) {
    for (;;) {
        int error = open_known_cells(grader);
        if (error) return error;
        if (!grader->undecided[false].size || !grader->undecided[true].size) return true;
        ms_difficulty level = MS_MEDIUM;
        int progress = step_by_two(grader);
        if (!progress && grader->allowed >= MS_HARD)
            level = MS_HARD, progress = step_by_three(grader);
        if (!progress && grader->allowed >= MS_EXTREME)
            level = MS_EXTREME, progress = step_by_many(grader);
        if (progress <= 0) return progress;
        grader->needed = MSI_MAX(grader->needed, level);
    }
}

void msi_grader_move_mine(msi_grader *grader, int32_t from, int32_t to) {
    for (int mined = 0; mined < 2; mined++) {
        msi_ranked_put(&grader->undecided[mined], from, !mined);
        msi_ranked_put(&grader->undecided[mined], to, mined);
    }
    list_numbers_beside(grader, from);
    list_numbers_beside(grader, to);
    msi_move_unknown_mine(&grader->solver.position, from, to);
}
