/* With the mines known, nothing has to be counted. One clue decides its undecided neighbours just
 * when they are all mines or all safe. Two decide those that they do not share just when one's are
 * all mines and the other's all safe. Only what is left after that goes to the exact solver. */
#include "bit_attempt.h"

#include "../board/bitgrid_io.h"

typedef struct {
    msi_bitgrid grid;
    uint64_t *mines, *safe;
    uint64_t *decided; /* a decided safe cell is open; bits off the board mean nothing */
} bit_attempt;

/* Word k of a wrapped set, as seen from `down` rows above and `right` columns to the left. */
MSI_INLINE uint64_t at(const uint64_t *set, int32_t k, int down, int right) {
    return right >= 0 ? set[k + down] >> right : set[k + down] << -right;
}

/* The cells from which any of the set lies in these rows and columns. */
MSI_INLINE uint64_t any_in(const uint64_t *set, int32_t k, int top, int bottom, int left,
                           int right) {
    uint64_t rows = 0, found = 0;
    for (int down = top; down <= bottom; down++) rows |= set[k + down];
    for (int col = left; col <= right; col++) found |= at(&rows, 0, 0, col);
    return found;
}

/* Whether some mines and safe cells could change places without any other safe cell's number
 * changing, so that no deduction could ever tell. It looks for a pair, or a square of four. */
MSI_INLINE bool has_fifty_fifty(const bit_attempt *game) {
    const uint64_t *mines = game->mines, *safe = game->safe;
    uint64_t found = 0;
    for (int32_t k = 0; k < game->grid.height; k++) {
        uint64_t closed_safe = safe[k] & ~game->decided[k];
        uint64_t below = safe[k + 1] & ~game->decided[k + 1];
        uint64_t across = (mines[k] & closed_safe >> 1) | (closed_safe & mines[k] >> 1);
        uint64_t down = (mines[k] & below) | (closed_safe & mines[k + 1]);
        uint64_t column = safe[k - 1] | safe[k] | safe[k + 1], ends = safe[k - 1] | safe[k + 2];
        found |= across & ~(column << 1 | column >> 2);
        found |= down & ~msi_beside(ends);
        found |= across & down & down >> 1 & ~(ends << 1 | ends >> 2);
    }
    return found;
}

/* Brings what was decided in the margins back onto the board. */
MSI_INLINE void unwrap(const msi_bitgrid *grid, uint64_t *decided, int depth) {
    for (int i = depth; i-- > 0;) {
        decided[grid->height - 1 - i] |= decided[-1 - i] >> grid->stride;
        decided[i] |= decided[grid->height + i] << grid->stride;
    }
}

/* Returns what it newly decided in the three words, or 0. */
MSI_INLINE uint64_t use_word(const bit_attempt *game, int32_t k) {
    const uint64_t *mines = game->mines + k, *safe = game->safe + k;
    uint64_t *decided = game->decided + k;
    uint64_t hidden_mines =
        (mines[-1] & ~decided[-1]) | (mines[0] & ~decided[0]) | (mines[1] & ~decided[1]);
    uint64_t hidden_safe =
        (safe[-1] & ~decided[-1]) | (safe[0] & ~decided[0]) | (safe[1] & ~decided[1]);
    uint64_t clues = safe[0] & decided[0] & (msi_beside(hidden_mines) ^ msi_beside(hidden_safe));
    uint64_t around = msi_beside(clues);
    decided[-1] |= around, decided[0] |= around, decided[1] |= around;
    return clues;
}

MSI_INLINE void use_single_clues(const bit_attempt *game) {
    const msi_bitgrid *grid = &game->grid;
    for (uint64_t news = 1; news;) {
        news = 0;
        msi_bitgrid_wrap(grid, game->decided, 1);
        for (int32_t k = 0; k < grid->height; k++) news |= use_word(game, k);
        unwrap(grid, game->decided, 1);
        if (!news) return;
        news = 0;
        msi_bitgrid_wrap(grid, game->decided, 1);
        for (int32_t k = grid->height; k-- > 0;) news |= use_word(game, k);
        unwrap(grid, game->decided, 1);
    }
}

/* The set as seen from a clue, in the cells around it that the clue `down` and `right` of it lacks.
 */
MSI_INLINE uint64_t in_own_cells(const uint64_t *set, int32_t k, int down, int right) {
    uint64_t found = 0;
    if (down)
        found |=
            down > 0 ? any_in(set, k, -1, down - 2, -1, 1) : any_in(set, k, down + 2, 1, -1, 1);
    if (right)
        found |=
            right > 0 ? any_in(set, k, -1, 1, -1, right - 2) : any_in(set, k, -1, 1, right + 2, 1);
    return found;
}

/* Decides the cells around `clues` that the clues `down` and `right` of them lack. */
MSI_INLINE void decide_own_cells(uint64_t *decided, uint64_t clues, int down, int right) {
    for (int row = -1; row <= 1; row++)
        for (int col = -1; col <= 1; col++)
            if (row < down - 1 || row > down + 1 || col < right - 1 || col > right + 1)
                decided[row] |= at(&clues, 0, 0, -col);
}

typedef struct {
    uint64_t *mines, *safe, *clues; /* the undecided ones, and the open cells beside them */
} frontier;

MSI_INLINE uint64_t use_pairs_at(const bit_attempt *game, frontier front, int down, int right) {
    uint64_t found[MSI_BITGRID_WORDS], any = 0;
    for (int32_t k = 0; k < game->grid.height; k++) {
        uint64_t our_mines = in_own_cells(front.mines, k, down, right),
                 our_safe = in_own_cells(front.safe, k, down, right);
        uint64_t their_mines = in_own_cells(front.mines, k + down, -down, -right);
        uint64_t their_safe = in_own_cells(front.safe, k + down, -down, -right);
        uint64_t one_way = our_mines | at(&their_safe, 0, 0, right),
                 other_way = our_safe | at(&their_mines, 0, 0, right);
        any |= found[k] = front.clues[k] & at(front.clues, k, down, right) & (one_way ^ other_way);
    }
    for (int32_t k = 0; any && k < game->grid.height; k++) {
        decide_own_cells(game->decided + k, found[k], down, right);
        decide_own_cells(game->decided + k + down, at(found, k, 0, -right), -down, -right);
    }
    return any;
}

/* The nearest pairs come first, as they are the likeliest. Returns whether it decided anything. */
MSI_INLINE bool use_pairs(const bit_attempt *game, frontier front) {
    msi_bitgrid_wrap(&game->grid, game->decided, 3);
    bool found = (use_pairs_at(game, front, 0, 1) | use_pairs_at(game, front, 1, 0)) ||
                 (use_pairs_at(game, front, 1, 1) | use_pairs_at(game, front, 1, -1) |
                  use_pairs_at(game, front, 0, 2) | use_pairs_at(game, front, 2, 0)) ||
                 (use_pairs_at(game, front, 1, 2) | use_pairs_at(game, front, 1, -2) |
                  use_pairs_at(game, front, 2, 1) | use_pairs_at(game, front, 2, -1) |
                  use_pairs_at(game, front, 2, 2) | use_pairs_at(game, front, 2, -2));
    unwrap(&game->grid, game->decided, 3);
    return found;
}

/* The eight cells around a bit, as a mask of directions. */
MSI_INLINE unsigned directions(const uint64_t *set, int32_t k, int bit) {
    uint64_t above = set[k - 1] << 1 >> bit, own = set[k] << 1 >> bit,
             below = set[k + 1] << 1 >> bit;
    return (unsigned)((above & 7) | (own & 1) << 3 | (own & 4) << 2 | (below & 7) << 5);
}

static void pose(msi_position *position, const bit_attempt *game, frontier front) {
    const msi_bitgrid *grid = &game->grid;
    int32_t mines = 0, safe = 0;
    for (int32_t k = 0; k < grid->height; k++)
        mines += msi_bit_count(front.mines[k]), safe += msi_bit_count(front.safe[k]);
    msi_position_sketch(position, mines + safe, mines);
    MSI_EACH_ROW (grid, row, k, shift) {
        for (uint64_t rest = front.clues[k] >> shift & (MSI_BIT(grid->cols) - 1); rest;
             rest &= rest - 1) {
            int col = msi_lowest_bit(rest);
            unsigned mined = directions(front.mines, k, shift + col);
            msi_sketch_clue(position, msi_spot_at(position, row, col),
                            mined | directions(front.safe, k, shift + col),
                            msi_direction_count(mined));
        }
    }
}

/* Returns whether it decided anything. */
static bool decide_certain(const msi_solver *solver, const bit_attempt *game) {
    int32_t stride = solver->position.stride;
    bool found = false;
    for (size_t b = 0; b < solver->boxes.count; b++) {
        const msi_box *box = &solver->boxes.at[b];
        for (int32_t i = 0; i < box->size && !(box->can_be_mine && box->can_be_safe); i++) {
            int32_t spot = solver->box_spots.at[box->first_spot + i];
            msi_bitgrid_add(&game->grid, game->decided, spot / stride - 1, spot % stride - 1);
            found = true;
        }
    }
    return found;
}

/* Returns whether it decided anything, or an error. */
static int use_solver(msi_solver *solver, const bit_attempt *game, frontier front) {
    pose(&solver->position, game, front);
    int error = msi_sweep(solver);
    if (error || decide_certain(solver, game)) return error ? error : true;
    if (!msi_total_matters(solver)) return false;
    if ((error = msi_count_layouts(solver)) || (error = msi_weigh(solver))) return error;
    bool free_certain = solver->free_count && (solver->free_risk == 0 || solver->free_risk == 1);
    for (int32_t k = 0; free_certain && k < game->grid.height; k++)
        game->decided[k] |= ~msi_around(front.clues, k);
    return decide_certain(solver, game) || free_certain;
}

MSI_INLINE int attempt_on(msi_tier tier, msi_solver *solver, const msi_bitgrid *given,
                          const uint8_t *board, ms_cell start) {
    msi_bitset rooms[6];
    const bit_attempt local = {*given, msi_words(&rooms[0]), msi_words(&rooms[1]),
                               msi_words(&rooms[2])},
                      *game = &local;
    const msi_bitgrid *grid = &game->grid;
    frontier front = {msi_words(&rooms[3]), msi_words(&rooms[4]), msi_words(&rooms[5])};
    msi_bitgrid_read(tier, grid, game->mines, board, MS_MINE);
    msi_bitgrid_fill(grid, game->safe);
    for (int32_t k = 0; k < grid->height; k++) game->safe[k] &= ~game->mines[k];
    msi_bitgrid_clear(grid, game->decided);
    msi_bitgrid_add(grid, game->decided, start.row, start.col);
    msi_bitgrid_wrap(grid, game->mines, 1);
    msi_bitgrid_wrap(grid, game->safe, 2);
    msi_bitgrid_wrap(grid, game->decided, 1);
    if (board[start.row * grid->cols + start.col] == MS_MINE || has_fifty_fifty(game)) return false;
    for (int progress = true;;
         progress = use_pairs(game, front) ? true : use_solver(solver, game, front)) {
        if (progress <= 0) return progress;
        use_single_clues(game);
        uint64_t any_mine = 0, any_safe = 0;
        for (int32_t k = 0; k < grid->height; k++) {
            any_mine |= front.mines[k] = game->mines[k] & ~game->decided[k];
            any_safe |= front.safe[k] = game->safe[k] & ~game->decided[k];
        }
        if (!any_mine || !any_safe) return true;
        msi_bitgrid_wrap(grid, front.mines, 3);
        msi_bitgrid_wrap(grid, front.safe, 3);
        for (int32_t k = 0; k < grid->height; k++)
            front.clues[k] = game->safe[k] & game->decided[k] & msi_around(front.mines, k);
        msi_bitgrid_wrap(grid, front.clues, 2);
    }
}

MSI_KERNEL(int, attempt,
           (msi_solver * solver, const msi_bitgrid *grid, const uint8_t *board, ms_cell start),
           (solver, grid, board, start))

int msi_bits_clear(msi_solver *solver, const msi_bitgrid *grid, const uint8_t *board,
                   ms_cell start) {
    return attempt(solver, grid, board, start);
}
