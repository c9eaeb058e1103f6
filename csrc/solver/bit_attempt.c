/* Deduction on bitboards: each operation applies a rule to all the cells of a word at once.
 *
 * Because the mines are known, the two simplest rules need no counting:
 *
 * - One clue decides its undecided neighbours exactly when they are all mines or all safe.
 * - Two clues decide the cells that they do not share exactly when those of one clue are all mines
 *   and those of the other are all safe.
 *
 * The exact solver is asked only when both rules are stuck.
 *
 * Sets of cells are laid out as in bitgrid.h. Word k + 1 lies below word k, and a higher bit lies
 * further right, so `word >> 1` gives each cell the bit of its right-hand neighbour. */
#include "bit_attempt.h"

#include "../board/bitgrid_io.h"

/* How many rows away each rule looks, which is how deep its sets must be wrapped. */
enum {
    CLUE_REACH = 1,       /* from a clue to its cells */
    PARTNER_REACH = 2,    /* from a clue to another that shares a cell with it */
    PAIR_REACH = 3,       /* from a clue to the cells of that other clue */
    FIFTY_FIFTY_REACH = 2 /* from a pattern's first cell to the cells that could give it away */
};

typedef struct {
    msi_bitgrid grid;
    uint64_t *mines, *safe;
    uint64_t *decided; /* a decided safe cell is open; bits off the board mean nothing */
} bit_attempt;

/* What is left when single clues are stuck. */
typedef struct {
    uint64_t *mines, *safe; /* the undecided cells of each kind */
    uint64_t *clues;        /* the open cells beside them */
} remainder_sets;

/* Gives each cell the bit of the cell `right` columns to its right, or to its left if negative. */
MSI_INLINE uint64_t look_right(uint64_t word, int right) {
    return right >= 0 ? word >> right : word << -right;
}

/* The cells of word k that have a member of the set within a rectangle, whose rows and columns are
 * counted from the cell. This is a dilation: first over the rows, then over the columns. */
MSI_INLINE uint64_t any_in(const uint64_t *set, int32_t k, int top, int bottom, int left,
                           int right) {
    uint64_t rows = 0, found = 0;
    for (int row = top; row <= bottom; row++) rows |= set[k + row];
    for (int col = left; col <= right; col++) found |= look_right(rows, col);
    return found;
}

/* Whether some mines and safe cells could change places without changing the number of any other
 * safe cell. No deduction could ever tell the two layouts apart, so the board needs a guess.
 *
 * It matches three patterns, in which A and B are a mine and an undecided safe cell, either way
 * round. Only the cells marked x would notice the exchange, so each must be a mine or off the
 * board. A match sets the bit of the top left A.
 *
 *     across       down       square
 *     x . . x      x x x      x . . x
 *     x A B x      . A .      . A B .
 *     x . . x      . B .      . B A .
 *                  x x x      x . . x */
MSI_INLINE bool has_fifty_fifty(const bit_attempt *game) {
    const uint64_t *mines = game->mines, *safe = game->safe;
    uint64_t found = 0;
    for (int32_t k = 0; k < game->grid.height; k++) {
        uint64_t safe_here = safe[k] & ~game->decided[k];
        uint64_t safe_below = safe[k + 1] & ~game->decided[k + 1];
        uint64_t pair_across = (mines[k] & (safe_here >> 1)) | (safe_here & (mines[k] >> 1));
        uint64_t pair_down = (mines[k] & safe_below) | (safe_here & mines[k + 1]);
        uint64_t square = pair_across & pair_down & (pair_down >> 1);

        /* Where a safe cell lies on an x of each pattern. */
        uint64_t three_rows = safe[k - 1] | safe[k] | safe[k + 1];
        uint64_t end_rows = safe[k - 1] | safe[k + 2];
        uint64_t across_noticed = (three_rows << 1) | (three_rows >> 2);
        uint64_t down_noticed = msi_dilate_row(end_rows);
        uint64_t square_noticed = (end_rows << 1) | (end_rows >> 2);

        found |= pair_across & ~across_noticed;
        found |= pair_down & ~down_noticed;
        found |= square & ~square_noticed;
    }
    return found != 0;
}

/* The reverse of msi_bitgrid_wrap: brings what was decided in the margins back onto the board. */
MSI_INLINE void unwrap(const msi_bitgrid *grid, uint64_t *decided, int depth) {
    for (int i = depth; i-- > 0;) {
        decided[grid->height - 1 - i] |= decided[-1 - i] >> grid->stride;
        decided[i] |= decided[grid->height + i] << grid->stride;
    }
}

/* The cells of word k that have an undecided member of the set in their 3x3 block. */
MSI_INLINE uint64_t near_undecided(const uint64_t *set, const uint64_t *decided, int32_t k) {
    uint64_t above = set[k - 1] & ~decided[k - 1];
    uint64_t level = set[k] & ~decided[k];
    uint64_t below = set[k + 1] & ~decided[k + 1];
    return msi_dilate_row(above | level | below);
}

/* The rule of one clue, for the open cells of word k. Returns the clues that decided something.
 *
 *     undecided row     * s s s          * is a mine, and s is safe
 *     open row          1 1 0 0
 *     near a mine       1 1 0 0
 *     near a safe cell  1 1 1 1
 *     exclusive or      0 0 1 1          these two decide all their neighbours */
MSI_INLINE uint64_t use_clues_in_word(const bit_attempt *game, int32_t k) {
    uint64_t *decided = game->decided;
    uint64_t near_mine = near_undecided(game->mines, decided, k);
    uint64_t near_safe = near_undecided(game->safe, decided, k);
    uint64_t open = game->safe[k] & decided[k];
    uint64_t deciding = open & (near_mine ^ near_safe);
    uint64_t columns = msi_dilate_row(deciding);
    decided[k - 1] |= columns;
    decided[k] |= columns;
    decided[k + 1] |= columns;
    return deciding;
}

/* Passes down and up in turn, until a pass decides nothing. */
MSI_INLINE void use_single_clues(const bit_attempt *game) {
    const msi_bitgrid *grid = &game->grid;
    for (;;) {
        uint64_t going_down = 0;
        msi_bitgrid_wrap(grid, game->decided, CLUE_REACH);
        for (int32_t k = 0; k < grid->height; k++) going_down |= use_clues_in_word(game, k);
        unwrap(grid, game->decided, CLUE_REACH);
        if (!going_down) return;

        uint64_t going_up = 0;
        msi_bitgrid_wrap(grid, game->decided, CLUE_REACH);
        for (int32_t k = grid->height; k-- > 0;) going_up |= use_clues_in_word(game, k);
        unwrap(grid, game->decided, CLUE_REACH);
        if (!going_up) return;
    }
}

/* The cells of word k that have a member of the set among their "own" cells. Those are the
 * neighbours that a partner, `down` rows below and `right` columns to the right, does not touch.
 * They form up to two rectangles. For a clue C with its partner P at (1, 1):
 *
 *     o o o
 *     o C . t          o: C's own cells, a row and a column
 *     o . P t          t: P's own cells
 *       t t t */
MSI_INLINE uint64_t in_own_cells(const uint64_t *set, int32_t k, int down, int right) {
    uint64_t found = 0;
    if (down > 0) found |= any_in(set, k, -1, down - 2, -1, 1);   /* rows above the partner's */
    if (down < 0) found |= any_in(set, k, down + 2, 1, -1, 1);    /* rows below them */
    if (right > 0) found |= any_in(set, k, -1, 1, -1, right - 2); /* columns left of its columns */
    if (right < 0) found |= any_in(set, k, -1, 1, right + 2, 1);  /* columns right of them */
    return found;
}

/* Decides the own cells of `clues`, which lie in the word that `decided` points at. */
MSI_INLINE void decide_own_cells(uint64_t *decided, uint64_t clues, int down, int right) {
    for (int row = -1; row <= 1; row++) {
        for (int col = -1; col <= 1; col++) {
            bool in_partner_rows = row >= down - 1 && row <= down + 1;
            bool in_partner_cols = col >= right - 1 && col <= right + 1;
            if (!in_partner_rows || !in_partner_cols) decided[row] |= look_right(clues, -col);
        }
    }
}

/* The rule of two clues, for every clue with a partner at (down, right). Returns 0 if it decided
 * nothing. */
MSI_INLINE uint64_t use_pairs_at(const bit_attempt *game, remainder_sets rest, int down,
                                 int right) {
    uint64_t deciding[MSI_BITGRID_WORDS];
    uint64_t any = 0;
    for (int32_t k = 0; k < game->grid.height; k++) {
        uint64_t our_mines = in_own_cells(rest.mines, k, down, right);
        uint64_t our_safe = in_own_cells(rest.safe, k, down, right);
        uint64_t their_mines = in_own_cells(rest.mines, k + down, -down, -right);
        uint64_t their_safe = in_own_cells(rest.safe, k + down, -down, -right);

        /* A pair decides its own cells if they all point the same way, and there are some. */
        uint64_t ours_fuller = our_mines | look_right(their_safe, right);
        uint64_t theirs_fuller = our_safe | look_right(their_mines, right);
        uint64_t pairs = rest.clues[k] & look_right(rest.clues[k + down], right);
        deciding[k] = pairs & (ours_fuller ^ theirs_fuller);
        any |= deciding[k];
    }
    if (!any) return 0;
    for (int32_t k = 0; k < game->grid.height; k++) {
        uint64_t partners = look_right(deciding[k], -right);
        decide_own_cells(game->decided + k, deciding[k], down, right);
        decide_own_cells(game->decided + k + down, partners, -down, -right);
    }
    return any;
}

/* Tries the twelve places of a partner in three rounds, the nearest first, since those are the
 * likeliest to decide something. The places before C are covered by the partner's own turn. The
 * calls are written out so that each is compiled with constant shifts.
 *
 *     . . C 1 2
 *     3 2 1 2 3          the round that tries each place
 *     3 3 2 3 3
 *
 * Returns whether it decided anything. */
MSI_INLINE bool use_pairs(const bit_attempt *game, remainder_sets rest) {
    msi_bitgrid_wrap(&game->grid, game->decided, PAIR_REACH);
    uint64_t found = use_pairs_at(game, rest, 0, 1);
    found |= use_pairs_at(game, rest, 1, 0);
    if (!found) {
        found |= use_pairs_at(game, rest, 1, 1);
        found |= use_pairs_at(game, rest, 1, -1);
        found |= use_pairs_at(game, rest, 0, 2);
        found |= use_pairs_at(game, rest, 2, 0);
    }
    if (!found) {
        found |= use_pairs_at(game, rest, 1, 2);
        found |= use_pairs_at(game, rest, 1, -2);
        found |= use_pairs_at(game, rest, 2, 1);
        found |= use_pairs_at(game, rest, 2, -1);
        found |= use_pairs_at(game, rest, 2, 2);
        found |= use_pairs_at(game, rest, 2, -2);
    }
    unwrap(&game->grid, game->decided, PAIR_REACH);
    return found != 0;
}

/* A bit and its two neighbours, as bits 0 to 2 from left to right. */
MSI_INLINE unsigned three_bits_around(uint64_t word, int bit) {
    return (unsigned)((word << 1) >> bit) & 7;
}

/* The members of the set around a cell, as a mask of the directions of position.h. */
MSI_INLINE unsigned directions_of(const uint64_t *set, int32_t k, int bit) {
    unsigned above = three_bits_around(set[k - 1], bit); /* directions 0 to 2 */
    unsigned level = three_bits_around(set[k], bit);
    unsigned left = (level & 1) << 3;                         /* direction 3 */
    unsigned right = (level & 4) << 2;                        /* direction 4 */
    unsigned below = three_bits_around(set[k + 1], bit) << 5; /* directions 5 to 7 */
    return above | left | right | below;
}

/* Writes what is left as a position for the exact solver. */
static void sketch_position(msi_position *position, const bit_attempt *game, remainder_sets rest) {
    const msi_bitgrid *grid = &game->grid;
    int32_t mines = 0, safe = 0;
    for (int32_t k = 0; k < grid->height; k++) {
        mines += msi_bit_count(rest.mines[k]);
        safe += msi_bit_count(rest.safe[k]);
    }
    msi_position_sketch(position, mines + safe, mines);
    uint64_t whole_row = MSI_BIT(grid->cols) - 1;
    MSI_EACH_ROW (grid, row, k, shift) {
        for (uint64_t clues = (rest.clues[k] >> shift) & whole_row; clues; clues &= clues - 1) {
            int col = msi_lowest_bit(clues);
            unsigned to_mines = directions_of(rest.mines, k, shift + col);
            unsigned to_safe = directions_of(rest.safe, k, shift + col);
            int32_t spot = msi_spot_at(position, row, col);
            msi_sketch_clue(position, spot, to_mines | to_safe, msi_direction_count(to_mines));
        }
    }
}

/* Returns whether the solver found any box certain. */
static bool decide_certain_boxes(const msi_solver *solver, const bit_attempt *game) {
    int32_t stride = solver->position.stride;
    bool found = false;
    for (size_t b = 0; b < solver->boxes.count; b++) {
        const msi_box *box = &solver->boxes.at[b];
        if (!msi_box_is_certain(box)) continue;
        found = true;
        for (int32_t i = 0; i < box->size; i++) {
            int32_t spot = solver->box_spots.at[box->first_spot + i];
            int32_t row = spot / stride - 1; /* less the border */
            int32_t col = spot % stride - 1;
            msi_bitgrid_add(&game->grid, game->decided, row, col);
        }
    }
    return found;
}

/* Returns 1 if the exact solver decided anything, 0 if it did not, or a negative error. */
static int use_solver(msi_solver *solver, const bit_attempt *game, remainder_sets rest) {
    sketch_position(&solver->position, game, rest);
    int error = msi_sweep(solver);
    if (error) return error;
    if (decide_certain_boxes(solver, game)) return true;
    if (!msi_total_matters(solver)) return false;

    error = msi_count_layouts(solver);
    if (error) return error;
    error = msi_weigh(solver);
    if (error) return error;
    bool found = decide_certain_boxes(solver, game);
    if (!msi_free_cells_are_certain(solver)) return found;
    for (int32_t k = 0; k < game->grid.height; k++) game->decided[k] |= ~msi_dilate(rest.clues, k);
    return true;
}

/* Reads the mines, and opens the first cell. */
MSI_INLINE void set_up(msi_tier tier, const bit_attempt *game, const uint8_t *board,
                       ms_cell start) {
    const msi_bitgrid *grid = &game->grid;
    msi_bitgrid_read(tier, grid, game->mines, board, MS_MINE);
    msi_bitgrid_fill(grid, game->safe);
    for (int32_t k = 0; k < grid->height; k++) game->safe[k] &= ~game->mines[k];
    msi_bitgrid_clear(grid, game->decided);
    msi_bitgrid_add(grid, game->decided, start.row, start.col);
    msi_bitgrid_wrap(grid, game->mines, CLUE_REACH);
    msi_bitgrid_wrap(grid, game->safe, FIFTY_FIFTY_REACH);
    msi_bitgrid_wrap(grid, game->decided, CLUE_REACH);
}

/* Fills in what is left. Returns false if the undecided cells are all mines or all safe, in which
 * case the total of mines decides them. */
MSI_INLINE bool find_remainder(const bit_attempt *game, remainder_sets rest) {
    const msi_bitgrid *grid = &game->grid;
    uint64_t any_mine = 0, any_safe = 0;
    for (int32_t k = 0; k < grid->height; k++) {
        rest.mines[k] = game->mines[k] & ~game->decided[k];
        rest.safe[k] = game->safe[k] & ~game->decided[k];
        any_mine |= rest.mines[k];
        any_safe |= rest.safe[k];
    }
    if (!any_mine || !any_safe) return false;
    msi_bitgrid_wrap(grid, rest.mines, PAIR_REACH);
    msi_bitgrid_wrap(grid, rest.safe, PAIR_REACH);
    /* Single clues are stuck, so every clue has an undecided mine beside it. */
    for (int32_t k = 0; k < grid->height; k++)
        rest.clues[k] = game->safe[k] & game->decided[k] & msi_dilate(rest.mines, k);
    msi_bitgrid_wrap(grid, rest.clues, PARTNER_REACH);
    return true;
}

MSI_INLINE int attempt_on(msi_tier tier, msi_solver *solver, const msi_bitgrid *grid,
                          const uint8_t *board, ms_cell start) {
    struct {
        msi_bitset mines, safe, decided, mines_left, safe_left, clues;
    } sets;
    const bit_attempt game = {
        .grid = *grid,
        .mines = msi_bitset_words(&sets.mines),
        .safe = msi_bitset_words(&sets.safe),
        .decided = msi_bitset_words(&sets.decided),
    };
    const remainder_sets rest = {
        .mines = msi_bitset_words(&sets.mines_left),
        .safe = msi_bitset_words(&sets.safe_left),
        .clues = msi_bitset_words(&sets.clues),
    };
    set_up(tier, &game, board, start);
    if (board[start.row * game.grid.cols + start.col] == MS_MINE) return false;
    if (has_fifty_fifty(&game)) return false;
    for (;;) {
        use_single_clues(&game);
        bool any_left = find_remainder(&game, rest);
        if (!any_left) return true;
        if (use_pairs(&game, rest)) continue;
        int progress = use_solver(solver, &game, rest);
        if (progress <= 0) return progress; /* stuck, or an error */
    }
}

MSI_KERNEL(int, attempt,
           (msi_solver * solver, const msi_bitgrid *grid, const uint8_t *board, ms_cell start),
           (solver, grid, board, start))

int msi_clears_on_bits(msi_solver *solver, const msi_bitgrid *grid, const uint8_t *board,
                       ms_cell start) {
    return attempt(solver, grid, board, start);
}
