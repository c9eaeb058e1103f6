/* Boards of a chosen difficulty, by local repair. The grader plays a drawn board, with no step
 * harder than the grade allows. Wherever it gets stuck, a mine is moved. The board is played again
 * and again, until it is cleared from the first click with no repair. If it then proves too easy,
 * another is drawn.
 *
 * The draws are frozen, since a seed keeps its board: docs/draws.md describes every one. Each is
 * made among the cells that are undecided once no step is left, taken in reading order. So nothing
 * depends on the order in which the grader took its steps. */
#include "graded.h"

#include "../board/place.h"
#include "../solver/grader.h"

/* For breach_wall: the plays after which a wall's mine always moves inward, and the share of all
 * mines (1 in so many) that is few enough to move out instead. */
enum { PLAYS_BEFORE_MOVING_INWARD = 32, FEW_OF_ALL_MINES = 256 };

enum { WORK_PER_DRAW = 100, WORK_PER_REPAIR = 100 };
/* A large board may take more work than other tasks. A range's later searches get that extra work
 * only for a limited number of cells. */
enum { EXTRA_WORK_PER_CELL = 2048, MOST_CELLS_OF_LATER_SEARCH = 1 << 16 };
/* After the work of this many tasks, no further board is drawn. */
enum { TASKS_OF_DRAWING = 5 };

enum { NO_SPOT = 0 }; /* spot 0 lies in the border, so it is no cell */

/* A board under repair. */
typedef struct {
    msi_grader grader;
    const ms_options *options;
    msi_random random;
    uint8_t *board;
    int32_t opening[MSI_MOST_PROTECTED]; /* the cells that the first click keeps free */
    int opening_size;
} board_search;

typedef enum {
    PLAY_ON,    /* only undecided cells changed, so what the grader knows still holds */
    PLAY_AGAIN, /* a decided cell changed, so the grader must start from the first click */
    HOPELESS    /* no repair is possible */
} repair_result;

static const msi_position *position_of(const board_search *search) {
    return &search->grader.solver.position;
}

static int count_mines_around(const board_search *search, int32_t cell) {
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(msi_grid_of(search->options), cell, around);
    int mines = 0;
    for (int i = 0; i < count; i++) mines += (search->board[around[i]] == MS_MINE);
    return mines;
}

/* Lays a mine on a safe cell, or lifts the cell's mine, and corrects the numbers. */
static void toggle_mine(board_search *search, int32_t cell) {
    uint8_t *board = search->board;
    bool was_mine = board[cell] == MS_MINE;
    int change = was_mine ? -1 : 1;
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(msi_grid_of(search->options), cell, around);
    for (int i = 0; i < count; i++)
        if (board[around[i]] != MS_MINE) board[around[i]] = (uint8_t)(board[around[i]] + change);
    board[cell] = was_mine ? (uint8_t)count_mines_around(search, cell) : MS_MINE;
}

/* One of the two cells has a mine, which moves to the other. */
static void swap_cells(board_search *search, int32_t cell, int32_t other) {
    toggle_mine(search, cell);
    toggle_mine(search, other);
}

static int32_t draw_spot(board_search *search, const msi_ranked *spots) {
    return msi_ranked_at(spots, msi_random_below(&search->random, spots->size));
}

/* A spare cell is one that the grader has decided, and that a repair may change. It lies outside
 * the opening, and away from the spot `avoided`, which may be NO_SPOT. `mined` is the kind wanted.
 */
static bool is_spare(const board_search *search, int32_t cell, bool mined, int32_t avoided) {
    const msi_position *position = position_of(search);
    int32_t spot = msi_spot_of(position, cell);
    if (position->spots[spot].knowledge != (mined ? MSI_KNOWN_MINE : MSI_OPEN)) return false;
    bool has_mine = search->board[cell] == MS_MINE;
    if (has_mine != mined) return false; /* a repair has changed it since it was decided */
    for (int i = 0; i < search->opening_size; i++)
        if (search->opening[i] == cell) return false;
    if (avoided == NO_SPOT) return true;
    return spot != avoided && !msi_bit_towards(position, avoided, spot);
}

static bool has_spare(const board_search *search, bool mined, int32_t avoided) {
    int32_t cells = msi_cell_count(search->options);
    for (int32_t cell = 0; cell < cells; cell++)
        if (is_spare(search, cell, mined, avoided)) return true;
    return false;
}

/* Swaps a mine with a drawn spare safe cell, or a safe cell with a drawn spare mine. */
static repair_result swap_with_spare(board_search *search, int32_t cell, int32_t avoided) {
    bool wants_mine = search->board[cell] != MS_MINE;
    if (!has_spare(search, wants_mine, avoided)) return HOPELESS;
    int32_t spare;
    do {
        spare = msi_random_below(&search->random, msi_cell_count(search->options));
        search->grader.solver.work++;
    } while (!is_spare(search, spare, wants_mine, avoided));
    swap_cells(search, cell, spare);
    return PLAY_AGAIN;
}

/* A swap that changes a clue on which the grader is stuck. All three are spots.
 *
 *     1 ?   ...   ?      The clue cannot tell which of its two undecided neighbours has the mine.
 *     ?                  Swapping that mine with a safe cell elsewhere turns the clue into a 0.
 */
typedef struct {
    int32_t clue;
    int32_t neighbor; /* undecided, and beside the clue */
    int32_t partner;  /* undecided, of the other kind, and not beside the clue; or NO_SPOT */
    bool neighbor_is_mine;
} spot_swap;

static int32_t draw_undecided_neighbor(board_search *search, int32_t clue) {
    const msi_position *position = position_of(search);
    unsigned directions = position->spots[clue].unknown;
    int32_t skipped = msi_random_below(&search->random, msi_direction_count(directions));
    for (int32_t i = 0; i < skipped; i++) directions &= directions - 1; /* drops the lowest */
    return msi_neighbor(position, clue, (unsigned)msi_lowest_bit(directions));
}

/* Draws one of `spots` that is not beside the clue, or returns NO_SPOT. The clue's neighbours are
 * taken out of the set for the draw, and then put back. */
static int32_t draw_away_from(board_search *search, msi_ranked *spots, int32_t clue) {
    const msi_position *position = position_of(search);
    unsigned undecided = position->spots[clue].unknown;
    unsigned taken_out = 0;
    MSI_EACH_DIRECTION (direction, undecided) {
        int32_t neighbor = msi_neighbor(position, clue, direction);
        taken_out |= (unsigned)msi_ranked_has(spots, neighbor) << direction;
        msi_ranked_put(spots, neighbor, false);
    }
    int32_t drawn = spots->size ? draw_spot(search, spots) : NO_SPOT;
    MSI_EACH_DIRECTION (direction, taken_out)
        msi_ranked_put(spots, msi_neighbor(position, clue, direction), true);
    return drawn;
}

static spot_swap draw_swap(board_search *search) {
    msi_grader *grader = &search->grader;
    spot_swap swap;
    swap.clue = draw_spot(search, &grader->numbers);
    swap.neighbor = draw_undecided_neighbor(search, swap.clue);
    swap.neighbor_is_mine = msi_ranked_has(&grader->undecided[true], swap.neighbor);
    swap.partner = draw_away_from(search, &grader->undecided[!swap.neighbor_is_mine], swap.clue);
    return swap;
}

static int32_t mined_spot(spot_swap swap) {
    return swap.neighbor_is_mine ? swap.neighbor : swap.partner;
}

static int32_t safe_spot(spot_swap swap) {
    return swap.neighbor_is_mine ? swap.partner : swap.neighbor;
}

static bool lifts_lone_mine(const board_search *search, spot_swap swap) {
    int32_t mine = mined_spot(swap);
    if (mine == NO_SPOT) return false;
    return count_mines_around(search, msi_cell_of(position_of(search), mine)) == 0;
}

/* The repair for when there are clues, but none allows a step. */
static repair_result change_a_clue(board_search *search) {
    const msi_position *position = position_of(search);
    spot_swap swap = draw_swap(search);
    /* Lifting a lone mine makes an opening, and too many of those make a dull board. */
    if (lifts_lone_mine(search, swap)) swap = draw_swap(search);
    if (swap.partner == NO_SPOT)
        return swap_with_spare(search, msi_cell_of(position, swap.neighbor), swap.clue);
    int32_t from = mined_spot(swap);
    int32_t to = safe_spot(swap);
    swap_cells(search, msi_cell_of(position, from), msi_cell_of(position, to));
    msi_grader_move_mine(&search->grader, from, to);
    return PLAY_ON;
}

/* Writes the known mines that touch an undecided cell, as spots, and returns how many. */
static int32_t list_wall(const msi_position *position, int32_t *wall) {
    int32_t length = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++)
        if (position->spots[spot].knowledge == MSI_KNOWN_MINE && position->spots[spot].unknown)
            wall[length++] = spot;
    return length;
}

/* Moves every undecided mine to a spare cell. The total of mines then shows that the rest is safe.
 */
static repair_result move_out_undecided_mines(board_search *search) {
    const msi_ranked *mines = &search->grader.undecided[true];
    for (int32_t i = 0; i < mines->size; i++) {
        int32_t cell = msi_cell_of(position_of(search), msi_ranked_at(mines, i));
        if (swap_with_spare(search, cell, NO_SPOT) == HOPELESS) return HOPELESS;
    }
    return PLAY_AGAIN;
}

/* The repair for when no number touches an undecided cell, because known mines wall them all in:
 *
 *     ? ? *
 *     ? ? *        One mine (*) of the wall is moved, outward or inward.
 *     * * *
 */
static repair_result breach_wall(board_search *search, int plays) {
    msi_grader *grader = &search->grader;
    const msi_position *position = position_of(search);
    int32_t *wall = grader->scratch;
    int32_t wall_length = list_wall(position, wall);
    bool few_inside = grader->undecided[true].size <= search->options->mines / FEW_OF_ALL_MINES;
    if (wall_length == 0 || few_inside) return move_out_undecided_mines(search);

    int32_t wall_spot = wall[msi_random_below(&search->random, wall_length)];
    int32_t wall_mine = msi_cell_of(position, wall_spot);
    /* Outward at first, since always moving inward would pile the mines up in the corners. */
    if (plays < PLAYS_BEFORE_MOVING_INWARD) {
        if (swap_with_spare(search, wall_mine, NO_SPOT) != HOPELESS) return PLAY_AGAIN;
    }
    int32_t safe_inside = draw_spot(search, &grader->undecided[false]);
    swap_cells(search, wall_mine, msi_cell_of(position, safe_inside));
    return PLAY_AGAIN;
}

/* The hardest step that a search allows: that of the range's low end, except that a range from easy
 * to medium or beyond allows medium. */
static ms_difficulty hardest_step(const ms_options *options) {
    return MSI_MAX(options->easiest, MSI_MIN(options->hardest, MS_MEDIUM));
}

/* Returns the board's grade once it is repaired, MS_UNGRADED if it cannot be, or an error. */
static int repair_board(board_search *search, int32_t start) {
    const ms_options *options = search->options;
    msi_grader *grader = &search->grader;
    for (int plays = 0;; plays++) {
        msi_grader_start(grader, search->board, options->mines, start, hardest_step(options));
        int cleared = msi_grader_run(grader);
        if (cleared < 0) return cleared;
        if (cleared) return (int)grader->needed;

        /* A repair changes numbers that earlier steps used, so this play proves nothing. */
        while (!cleared) {
            bool has_clues = grader->numbers.size > 0;
            repair_result result = has_clues ? change_a_clue(search) : breach_wall(search, plays);
            if (result == HOPELESS) return MS_UNGRADED;
            int error = msi_spend(&grader->solver, WORK_PER_REPAIR);
            if (error) return error;
            if (result == PLAY_AGAIN) break;
            cleared = msi_grader_run(grader);
            if (cleared < 0) return cleared;
        }
    }
}

static int draw_board(board_search *search, int32_t start, const ms_host *host) {
    ms_grid grid = msi_grid_of(search->options);
    msi_solver *solver = &search->grader.solver;
    int error = msi_spend(solver, WORK_PER_DRAW + (int64_t)msi_area(grid));
    if (solver->work > TASKS_OF_DRAWING * (int64_t)MSI_WORK_PER_TASK) return MS_ERROR_TOO_HARD;
    if (error) return error;
    error = msi_place(search->options, start, &search->random, MS_MINE, search->board, host);
    if (error) return error;
    return msi_count_board(grid, search->board, MS_MINE, search->board, host);
}

static int draw_until_hard_enough(board_search *search, int32_t start, const ms_host *host) {
    for (;;) {
        int error = draw_board(search, start, host);
        if (error) return error;
        int grade = repair_board(search, start);
        if (grade < 0) return grade;
        if (grade >= (int)search->options->easiest) return MS_OK;
    }
}

int msi_search_graded(const ms_options *options, int32_t start, int64_t work_limit, uint8_t *board,
                      const ms_host *host) {
    ms_grid grid = msi_grid_of(options);
    board_search search = {.options = options,
                           .random = msi_random_stream(options->seed, options->index)};
    search.opening_size = msi_protected_cells(options, start, search.opening);
    int error = msi_grader_init(&search.grader, grid, host);
    if (!error) {
        /* Repairs trust the board, so it is one that no other thread can change. */
        search.board = malloc(msi_area(grid));
        if (!search.board) error = MS_ERROR_MEMORY;
    }
    if (!error) {
        msi_allow_work(&search.grader.solver, work_limit);
        error = draw_until_hard_enough(&search, start, host);
    }
    if (!error) memcpy(board, search.board, msi_area(grid));
    free(search.board);
    msi_grader_release(&search.grader);
    return error;
}

static int64_t work_limit_for(int32_t cells) {
    return MSI_WORK_PER_TASK + EXTRA_WORK_PER_CELL * (int64_t)cells;
}

int msi_deal_graded(const ms_options *options, int32_t start, uint8_t *board, const ms_host *host) {
    int32_t cells = msi_cell_count(options);
    int error = msi_search_graded(options, start, work_limit_for(cells), board, host);
    int64_t later_limit = work_limit_for(MSI_MIN(cells, MOST_CELLS_OF_LATER_SEARCH));
    ms_options harder = *options;
    while (error == MS_ERROR_TOO_HARD && hardest_step(&harder) < harder.hardest) {
        harder.easiest = (ms_difficulty)(hardest_step(&harder) + 1);
        error = msi_search_graded(&harder, start, later_limit, board, host);
    }
    return error;
}
