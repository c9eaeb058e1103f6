#include "grader.h"

#include "../base/codes.h"

enum { WORK_PER_CELL = 16, WORK_PER_NUMBER = 8 };

/* The grader's memory holds, in this order: the three sets (`numbers` and both of `undecided`), the
 * four lists (`scratch` and the three agendas), and `listed`. */
enum { SETS = 3, LISTS = 4 };

int msi_grader_init(msi_grader *grader, ms_grid grid, const ms_host *host) {
    grader->memory = NULL;
    int error = msi_solver_init(&grader->solver, grid, host);
    if (error) return error;
    int32_t spots = grader->solver.position.spot_count;
    size_t cells = msi_area(grid);
    size_t set_words = SETS * msi_ranked_words(spots);
    size_t bytes = set_words * sizeof(uint64_t) + LISTS * cells * sizeof(int32_t) + (size_t)spots;
    grader->memory = malloc(bytes);
    if (!grader->memory) return MS_ERROR_MEMORY;

    grader->scratch = (int32_t *)(grader->memory + set_words);
    int32_t *unused = grader->scratch + cells;
    for (int level = MS_MEDIUM; level <= MS_EXTREME; level++) {
        grader->agendas.of[level].spots = unused;
        unused += cells;
    }
    grader->agendas.listed = (uint8_t *)unused;
    return MS_OK;
}

void msi_grader_release(msi_grader *grader) {
    msi_solver_release(&grader->solver);
    free(grader->memory);
}

/* Before the first click, every cell is undecided and there are no numbers. */
static void reset_sets(msi_grader *grader) {
    const msi_position *position = &grader->solver.position;
    int32_t spots = position->spot_count;
    size_t words = msi_ranked_words(spots);
    grader->numbers = msi_ranked_empty(grader->memory, spots);
    grader->undecided[false] = msi_ranked_empty(grader->memory + words, spots);
    grader->undecided[true] = msi_ranked_empty(grader->memory + 2 * words, spots);

    const uint8_t *code = grader->board;
    for (int32_t row = 0; row < position->rows; row++) {
        int32_t first = msi_spot_at(position, row, 0);
        int32_t end = first + position->cols;
        for (int32_t spot = first; spot < end; spot++) {
            msi_ranked_put(&grader->undecided[*code == MS_MINE], spot, *code != MS_VOID);
            code++;
        }
    }
}

static void start_closed(msi_grader *grader, const uint8_t *board, int32_t mines,
                         ms_difficulty allowed) {
    msi_position *position = &grader->solver.position;
    grader->board = board;
    grader->allowed = allowed;
    grader->needed = MS_EASY;
    grader->seen = 0;
    reset_sets(grader);
    msi_clear_agendas(&grader->agendas, position);
    msi_position_clear(position, mines);
    grader->solver.work += position->spot_count;
}

void msi_grader_start(msi_grader *grader, const uint8_t *board, int32_t mines, int32_t start,
                      ms_difficulty allowed) {
    msi_position *position = &grader->solver.position;
    start_closed(grader, board, mines, allowed);
    msi_decide(position, msi_spot_of(position, start), false);
}

void msi_grader_start_from(msi_grader *grader, const uint8_t *board, int32_t mines,
                           const uint8_t *view, ms_difficulty allowed) {
    msi_position *position = &grader->solver.position;
    start_closed(grader, board, mines, allowed);
    for (int32_t cell = 0; cell < position->rows * position->cols; cell++) {
        if (board[cell] == MS_VOID || msi_is_closed(view[cell])) continue;
        msi_decide(position, msi_spot_of(position, cell), board[cell] == MS_MINE);
    }
}

/* ---- The steps, easiest first ---- */

/* Opens what is known to be safe, and all that single numbers then show to be. */
static int open_known_cells(msi_grader *grader) {
    msi_position *position = &grader->solver.position;
    msi_propagate(position);
    while (grader->seen < position->decided_count) {
        int32_t spot = position->decided[grader->seen++];
        bool is_mine = position->spots[spot].knowledge == MSI_KNOWN_MINE;
        msi_ranked_put(&grader->undecided[is_mine], spot, false);
        msi_schedule_beside(&grader->agendas, MS_MEDIUM, position, spot);
        if (!is_mine) {
            uint8_t code = grader->board[msi_cell_of(position, spot)];
            msi_learn_number(position, spot, code);
            if (code != MS_SAFE && position->spots[spot].unknown)
                msi_schedule(&grader->agendas, MS_MEDIUM, spot);
        }
        if (grader->seen == position->decided_count) msi_propagate(position);
        int error = msi_spend(&grader->solver, WORK_PER_CELL);
        if (error) return error;
    }
    return MS_OK;
}

/* Each step_ function takes one step if it can, and returns whether it did. */

static bool step_with_total(msi_grader *grader, int clue_count) {
    msi_solver *solver = &grader->solver;
    if (!msi_total_can_help(&solver->position, clue_count - 1)) return false;
    msi_ranked_list(&grader->numbers, grader->scratch);
    msi_small_step step;
    bool found = msi_find_step_with_total(solver, grader->scratch, grader->numbers.size, clue_count,
                                          MSI_ANY_CELL, &step);
    if (found) msi_take_step(solver, &step);
    return found;
}

/* Passes a number that no pair could use on to the harder levels. */
static void schedule_harder_steps(msi_grader *grader, int32_t number) {
    msi_schedule_triples(&grader->agendas, &grader->solver.position, number);
    msi_schedule(&grader->agendas, MS_EXTREME, number);
}

/* Every number that changes passes through here, so this also keeps `numbers` up to date. For that
 * reason it runs even when steps of two clues are not allowed. */
static bool step_by_two(msi_grader *grader) {
    msi_position *position = &grader->solver.position;
    while (grader->agendas.of[MS_MEDIUM].count > 0) {
        int32_t number = msi_take_scheduled(&grader->agendas, MS_MEDIUM);
        bool is_clue = position->spots[number].unknown != 0;
        msi_ranked_put(&grader->numbers, number, is_clue);
        if (!is_clue || grader->allowed < MS_MEDIUM) continue;
        grader->solver.work += WORK_PER_NUMBER;
        if (msi_compare_clue(position, number)) {
            msi_schedule(&grader->agendas, MS_MEDIUM, number); /* it may have more to give */
            return true;
        }
        if (grader->allowed >= MS_HARD) schedule_harder_steps(grader, number);
    }
    return grader->allowed >= MS_MEDIUM && step_with_total(grader, 2);
}

static bool step_by_three(msi_grader *grader) {
    while (grader->agendas.of[MS_HARD].count > 0) {
        int32_t number = msi_take_scheduled(&grader->agendas, MS_HARD);
        msi_small_step step;
        if (msi_find_step_around(&grader->solver, number, 3, MSI_ANY_CELL, &step)) {
            msi_take_step(&grader->solver, &step);
            msi_schedule(&grader->agendas, MS_HARD, number); /* it may have more to give */
            return true;
        }
    }
    return step_with_total(grader, 3);
}

/* Extends the hardest agenda to whole components by breadth-first search. The agenda is the queue,
 * so it grows during the loop. */
static void schedule_whole_components(msi_grader *grader) {
    const msi_position *position = &grader->solver.position;
    const msi_agenda *agenda = &grader->agendas.of[MS_EXTREME];
    for (int32_t i = 0; i < agenda->count; i++) {
        int32_t number = agenda->spots[i];
        MSI_EACH_DIRECTION (d, position->spots[number].unknown)
            msi_schedule_beside(&grader->agendas, MS_EXTREME, position,
                                msi_neighbor(position, number, d));
    }
}

/* Sweeps the components that have changed, or near the end, all of them with the total. It may
 * also return an error. */
static int step_by_many(msi_grader *grader) {
    const msi_position *position = &grader->solver.position;
    bool with_total = msi_total_can_help(position, grader->numbers.size);
    if (!with_total) schedule_whole_components(grader);

    int32_t *numbers = grader->scratch;
    int32_t count = 0;
    while (grader->agendas.of[MS_EXTREME].count > 0)
        numbers[count++] = msi_take_scheduled(&grader->agendas, MS_EXTREME);
    if (with_total) {
        msi_ranked_list(&grader->numbers, numbers);
        count = grader->numbers.size;
    }

    int32_t decided_before = position->decided_count;
    int error = msi_take_large_step(&grader->solver, numbers, count, with_total);
    if (error) return error;
    return position->decided_count > decided_before;
}

/* Returns the level of the step that it took, or MS_UNGRADED if there is none, or an error. */
static int take_easiest_step(msi_grader *grader) {
    if (step_by_two(grader)) return MS_MEDIUM;
    if (grader->allowed < MS_HARD) return MS_UNGRADED;
    if (step_by_three(grader)) return MS_HARD;
    if (grader->allowed < MS_EXTREME) return MS_UNGRADED;
    int stepped = step_by_many(grader);
    if (stepped < 0) return stepped;
    return stepped ? MS_EXTREME : MS_UNGRADED;
}

int msi_grader_run(msi_grader *grader) {
    for (;;) {
        int error = open_known_cells(grader);
        if (error) return error;
        if (grader->undecided[false].size == 0) return true;
        /* Once the mines have run out, the total alone decides the rest. */
        if (grader->undecided[true].size == 0 && grader->solver.position.has_total) return true;
        int level = take_easiest_step(grader);
        if (level < 0) return level;
        if (level == MS_UNGRADED) return false;
        grader->needed = MSI_MAX(grader->needed, (ms_difficulty)level);
    }
}

void msi_grader_move_mine(msi_grader *grader, int32_t from, int32_t to) {
    msi_position *position = &grader->solver.position;
    msi_ranked *safe_cells = &grader->undecided[false];
    msi_ranked *mines = &grader->undecided[true];
    msi_ranked_put(safe_cells, from, true);
    msi_ranked_put(safe_cells, to, false);
    msi_ranked_put(mines, from, false);
    msi_ranked_put(mines, to, true);
    msi_schedule_beside(&grader->agendas, MS_MEDIUM, position, from);
    msi_schedule_beside(&grader->agendas, MS_MEDIUM, position, to);
    msi_move_unknown_mine(position, from, to);
}
