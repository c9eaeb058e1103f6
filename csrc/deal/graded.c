/* Plays a drawn board, and moves a mine wherever it gets stuck, until a whole pass needs no repair.
 * Frozen: docs/rules.md describes every draw. Each is made from the cells, in their order, that are
 * undecided once no step is left, so nothing depends on the order in which steps were taken. */
#include "graded.h"

#include "../board/place.h"
#include "../solver/grader.h"

enum { PATIENT_PASSES = 32, FEW_OF_ALL_MINES = 256 };
enum { WORK_PER_DRAW = 100, WORK_PER_REPAIR = 100 };
/* A large board may take more steps than other tasks, but after so many it is not drawn afresh. */
enum { EXTRA_STEPS_PER_CELL = 2048, TASKS_OF_DRAWING = 5 };
/* A range's later searches get those extra steps for at most so many cells. */
enum { MOST_CELLS_OF_LATER_SEARCH = 1 << 16 };

typedef struct {
    msi_grader grader;
    const ms_options *options;
    msi_random random;
    uint8_t *board;
    int32_t opening[9];
    int opening_size;
} workshop;

typedef enum { GO_ON, START_AGAIN, HOPELESS } repair;

static int count_mines_around(const workshop *shop, int32_t cell) {
    int32_t around[MS_MAX_NEIGHBORS];
    int mines = 0;
    for (int i = msi_neighbors(msi_grid_of(shop->options), cell, around); i-- > 0;)
        mines += shop->board[around[i]] == MS_MINE;
    return mines;
}

static void flip(workshop *shop, int32_t cell) {
    int32_t around[MS_MAX_NEIGHBORS];
    uint8_t *board = shop->board;
    bool lifted = board[cell] == MS_MINE;
    for (int i = msi_neighbors(msi_grid_of(shop->options), cell, around); i-- > 0;)
        if (board[around[i]] != MS_MINE)
            board[around[i]] = (uint8_t)(board[around[i]] + (lifted ? -1 : 1));
    board[cell] = lifted ? (uint8_t)count_mines_around(shop, cell) : MS_MINE;
}

static int32_t draw_from(workshop *shop, const msi_ranked *set) {
    return msi_ranked_at(set, msi_random_below(&shop->random, set->size));
}

/* Whether a cell was decided to be of this kind, lies outside the opening, and does not touch the
 * spot `avoided`, if that is not 0. */
static bool is_spare(const workshop *shop, int32_t cell, bool mined, int32_t avoided) {
    const msi_position *position = &shop->grader.solver.position;
    int32_t spot = msi_spot_of(position, cell);
    if (position->spots[spot].knowledge != (mined ? MSI_KNOWN_MINE : MSI_OPEN) ||
        (shop->board[cell] == MS_MINE) != mined)
        return false;
    for (int i = 0; i < shop->opening_size; i++)
        if (shop->opening[i] == cell) return false;
    return !avoided || (spot != avoided && !msi_bit_towards(position, avoided, spot));
}

/* Trades a cell's kind with a drawn spare cell of the other kind. */
static repair trade_with_spare(workshop *shop, int32_t cell, int32_t avoided) {
    int32_t cells = msi_cell_count(shop->options), other = 0;
    bool mined = shop->board[cell] != MS_MINE;
    while (other < cells && !is_spare(shop, other, mined, avoided)) other++;
    if (other == cells) return HOPELESS;
    do other = msi_random_below(&shop->random, cells), shop->grader.solver.work++;
    while (!is_spare(shop, other, mined, avoided));
    flip(shop, cell);
    flip(shop, other);
    return START_AGAIN;
}

/* A number that is stuck, one of its undecided neighbours, and an undecided spot of the other kind
 * that does not touch the number, or 0. */
typedef struct {
    int32_t number, spot, partner;
    bool mined;
} trade;

static trade draw_trade(workshop *shop) {
    msi_grader *grader = &shop->grader;
    const msi_position *position = &grader->solver.position;
    trade drawn = {.number = draw_from(shop, &grader->numbers)};
    unsigned beside = position->spots[drawn.number].unknown, rest = beside, left_out = 0;
    for (int32_t skip = msi_random_below(&shop->random, msi_direction_count(beside)); skip--;)
        rest &= rest - 1;
    drawn.spot = msi_neighbor(position, drawn.number, (unsigned)msi_lowest_bit(rest));
    drawn.mined = msi_ranked_has(&grader->undecided[true], drawn.spot);
    msi_ranked *others = &grader->undecided[!drawn.mined];
    MSI_EACH_DIRECTION (d, beside) {
        left_out |= (unsigned)msi_ranked_has(others, msi_neighbor(position, drawn.number, d)) << d;
        msi_ranked_put(others, msi_neighbor(position, drawn.number, d), false);
    }
    if (others->size) drawn.partner = draw_from(shop, others);
    MSI_EACH_DIRECTION (d, left_out)
        msi_ranked_put(others, msi_neighbor(position, drawn.number, d), true);
    return drawn;
}

static repair unstick(workshop *shop) {
    const msi_position *position = &shop->grader.solver.position;
    trade drawn = draw_trade(shop);
    /* Lifting a lone mine makes an opening, and too many of those make a dull board. */
    int32_t mine = drawn.mined ? drawn.spot : drawn.partner;
    if (mine && !count_mines_around(shop, msi_cell_of(position, mine))) drawn = draw_trade(shop);
    if (!drawn.partner)
        return trade_with_spare(shop, msi_cell_of(position, drawn.spot), drawn.number);
    int32_t from = drawn.mined ? drawn.spot : drawn.partner, to = drawn.spot + drawn.partner - from;
    flip(shop, msi_cell_of(position, from));
    flip(shop, msi_cell_of(position, to));
    msi_grader_move_mine(&shop->grader, from, to);
    return GO_ON;
}

/* No number touches an undecided cell, so known mines wall them all in. */
static repair break_in(workshop *shop, int passes) {
    msi_grader *grader = &shop->grader;
    const msi_position *position = &grader->solver.position;
    const msi_ranked *inside = grader->undecided;
    int32_t *wall = grader->scratch, length = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        if (position->spots[spot].knowledge == MSI_KNOWN_MINE && position->spots[spot].unknown)
            wall[length++] = spot;
    if (!length || inside[true].size <= shop->options->mines / FEW_OF_ALL_MINES) {
        /* With no mine inside, the total opens the rest. */
        repair done = START_AGAIN;
        for (int32_t i = 0; i < inside[true].size && done != HOPELESS; i++)
            done =
                trade_with_spare(shop, msi_cell_of(position, msi_ranked_at(&inside[true], i)), 0);
        return done;
    }
    int32_t brick = msi_cell_of(position, wall[msi_random_below(&shop->random, length)]);
    /* Always moving walls inward would sweep the mines into the corners. */
    if (passes < PATIENT_PASSES && trade_with_spare(shop, brick, 0) != HOPELESS) return START_AGAIN;
    flip(shop, brick);
    flip(shop, msi_cell_of(position, draw_from(shop, &inside[false])));
    return START_AGAIN;
}

static ms_difficulty hardest_step(const ms_options *options) {
    return MSI_MAX(options->easiest, MSI_MIN(options->hardest, MS_MEDIUM));
}

/* Returns the board's grade once it is repaired, MS_UNGRADED if it cannot be, or an error. */
static int mend(workshop *shop, int32_t start) {
    const ms_options *options = shop->options;
    msi_grader *grader = &shop->grader;
    ms_difficulty allowed = hardest_step(options);
    for (int passes = 0;; passes++) {
        msi_grader_start(grader, shop->board, options->mines, start, allowed);
        int cleared = msi_grader_run(grader);
        if (cleared) return cleared < 0 ? cleared : (int)grader->needed;
        for (repair done = GO_ON; done == GO_ON && !cleared;) {
            done = grader->numbers.size ? unstick(shop) : break_in(shop, passes);
            if (done == HOPELESS) return MS_UNGRADED;
            cleared = msi_spend(&grader->solver, WORK_PER_REPAIR);
            if (done == GO_ON && !cleared) cleared = msi_grader_run(grader);
        }
        if (cleared < 0) return cleared;
    }
}

int msi_search_graded(const ms_options *options, int32_t start, int64_t steps, uint8_t *board,
                      const ms_host *host) {
    workshop shop = {.options = options,
                     .random = msi_random_stream(options->seed, options->index)};
    shop.opening_size = msi_protected_cells(options, start, shop.opening);
    ms_grid grid = msi_grid_of(options);
    msi_solver *solver = &shop.grader.solver;
    int grade = msi_grader_init(&shop.grader, grid, host);
    /* Repairs trust the board, so it is one that no other thread can change. */
    if (!grade && !(shop.board = malloc(msi_area(grid)))) grade = MS_ERROR_MEMORY;
    msi_allow_work(solver, steps);
    while (grade >= 0 && grade < (int)options->easiest) {
        int error = msi_spend(solver, WORK_PER_DRAW + (int64_t)msi_area(grid));
        if (solver->work > TASKS_OF_DRAWING * (int64_t)MSI_WORK_PER_TASK) error = MS_ERROR_TOO_HARD;
        if (!error) error = msi_place(options, start, &shop.random, MS_MINE, shop.board, host);
        if (!error) error = msi_count_board(grid, shop.board, MS_MINE, shop.board, host);
        grade = error ? error : mend(&shop, start);
    }
    if (grade > 0) memcpy(board, shop.board, msi_area(grid));
    free(shop.board);
    msi_grader_release(&shop.grader);
    return MSI_MIN(grade, MS_OK);
}

static int64_t work_limit(int32_t cells) {
    return MSI_WORK_PER_TASK + EXTRA_STEPS_PER_CELL * (int64_t)cells;
}

int msi_deal_graded(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host) {
    int32_t cells = msi_cell_count(options);
    int error = msi_search_graded(options, start, work_limit(cells), board, host);
    int64_t later_limit = work_limit(MSI_MIN(cells, MOST_CELLS_OF_LATER_SEARCH));
    ms_options rest = *options;
    while (error == MS_ERROR_TOO_HARD && hardest_step(&rest) < rest.hardest) {
        rest.easiest = (ms_difficulty)(hardest_step(&rest) + 1);
        error = msi_search_graded(&rest, start, later_limit, board, host);
    }
    return error;
}
