/* Perfect play near the end of a game. It lists every layout, and searches the game tree for the
 * guess that wins the most of them, by branch and bound with a table of known results.
 *
 * Here a "cell" is an index into the position's unknown spots, of which there are at most 64, so a
 * set of cells is one word. A node of the tree is a "set": the layouts that fit all that has been
 * opened so far, as a list of their indices. Opening a cell splits a set by what the cell shows. */
#include "../base/codes.h"
#include "../base/random.h"
#include "player.h"

/* Six times the layouts win 0.02% more Expert games, in three times as long. */
enum { MOST_LAYOUTS = 2000, MOST_CELLS = 64, MOST_WORK = 3 * 1000 * 1000 };
enum { WORK_PER_LISTING = 8, WORK_PER_SET = 20, WORK_PER_LAYOUT = 4 };
enum { NUMBER_BITS = 4, COUNT_BITS = 16, MEMOS_PER_LAYOUT = 16 };
enum { MOST_TIPS = MOST_CELLS / 2 };             /* one for each island; see after_tip */
enum { MOST_SETS = MOST_CELLS + MOST_TIPS + 4 }; /* one for each opening and tip, and scratch */

/* The outcomes of opening a cell are the numbers, and then death. */
enum { DEATH = MS_MAX_NEIGHBORS + 1 };

typedef struct {
    uint64_t mines;
    uint64_t numbers[NUMBER_BITS]; /* numbers[b] is the safe cells whose number has bit b */
    uint64_t key;
} layout;

/* What is known of a set. */
typedef struct {
    uint64_t key;
    int32_t wins;
    int32_t is_exact; /* or else `wins` is an upper bound */
} memo;

/* What each level of the search keeps on the heap. The search goes a level deeper for each cell
 * that it opens, so this would not fit in the 32 kB of call stack that a lent thread has. */
typedef struct {
    uint64_t deaths[MOST_CELLS]; /* for each cell, the key of the layouts with a mine on it */
} level;

typedef struct {
    msi_solver *solver;
    int32_t spots[MOST_CELLS];   /* the spot of each cell */
    uint64_t around[MOST_CELLS]; /* the neighbours of each cell */
    int cell_count, best_cell, error;
    int32_t layout_count, layout_capacity;
    layout *layouts;
    uint8_t *outcomes;  /* for each cell, its outcome in each layout */
    uint64_t tabulated; /* the cells whose outcomes have been written */
    memo *memos;        /* a hash table, in which a new entry replaces the old */
    size_t memo_mask;
    level *current_level;
    uint16_t *families; /* NULL, or for each layout its family; see find_families */
    int tips_left;      /* how many more calls of after_tip may be nested */
} search;

/* Additive hashing, after Zobrist. The key of a set is the sum of its layouts' keys, so its high
 * bits identify the set, and its low bits count the layouts:
 *
 *     a layout        | 48 random bits | 0000 0000 0000 0001 |
 *     a set of five   | their sum      | 0000 0000 0000 0101 |
 */
static uint64_t key_of_layout(int32_t index) {
    return (msi_mix((uint64_t)index + MSI_GOLDEN) << COUNT_BITS) | 1;
}

MSI_INLINE int32_t layouts_in(uint64_t key) {
    return (uint16_t)key;
}

/* For loops over a set of cells, which take its lowest cell each time. */
MSI_INLINE uint64_t without_lowest(uint64_t cells) {
    return cells & (cells - 1);
}

/* Counts work. False once the search has to stop. */
static inline bool spend(search *game, int64_t work) {
    if (!game->error) game->error = msi_spend(game->solver, work);
    return !game->error;
}

/* ---- Listing the layouts ---- */

/* The numbers are bit-sliced counters: one ripple-carry addition raises all of a mine's safe
 * neighbours at once. For three cells, of which the last two are beside the mine:
 *
 *                   before   after
 *     number        1 1 2    1 2 3
 *     numbers[0]    1 1 0    1 0 1
 *     numbers[1]    0 0 1    0 1 1
 */
static void add_layout(search *game, uint64_t mines) {
    layout added = {.mines = mines, .key = key_of_layout(game->layout_count)};
    for (uint64_t rest = mines; rest; rest = without_lowest(rest)) {
        uint64_t carry = game->around[msi_lowest_bit(rest)] & ~mines;
        for (int bit = 0; bit < NUMBER_BITS; bit++) {
            added.numbers[bit] ^= carry;
            carry &= ~added.numbers[bit]; /* it goes on where a 1 has turned into a 0 */
        }
    }
    if (game->layout_count < game->layout_capacity) game->layouts[game->layout_count++] = added;
}

/* Backtracking. The cells before `cell` are decided, and `mines` holds the mines among them. */
static void list_layouts(search *game, int cell, uint64_t mines) {
    msi_position *position = &game->solver->position;
    bool total_fits = position->mines_left >= 0 && position->mines_left <= position->unknown_count;
    if (position->broken || !total_fits) return;
    if (!spend(game, WORK_PER_LISTING)) return;

    /* Go on to the next cell that could be either safe or a mine. */
    for (; cell < game->cell_count; cell++) {
        const msi_spot *spot = &position->spots[game->spots[cell]];
        if (spot->knowledge == MSI_UNKNOWN) {
            if (position->mines_left > 0) break;
            /* With no mines left the rest is safe, unless a clue still needs one. */
            if (spot->clues) return;
        }
        mines |= (uint64_t)(spot->knowledge == MSI_KNOWN_MINE) << cell;
    }
    if (cell == game->cell_count) {
        add_layout(game, mines);
        return;
    }
    int32_t decided_before = position->decided_count;
    for (int is_mine = false; is_mine <= true; is_mine++) {
        msi_decide(position, game->spots[cell], is_mine);
        msi_propagate(position);
        list_layouts(game, cell, mines);
        msi_take_back(position, decided_before);
    }
}

/* ---- The search ----
 *
 * best_play, best_guess and after_opening call each other. Each returns how many of the `count`
 * layouts in `set` it wins, if that is more than `to_beat`. Otherwise it may stop early, and return
 * an upper bound that is at most `to_beat`. The memory from `spare` on is free for it to use. */

static int32_t best_play(search *game, const uint16_t *set, int32_t count, int32_t to_beat,
                         uint16_t *spare);

/* A cell's outcome in each layout. Many cells are never opened, so this waits until it is asked. */
static const uint8_t *outcomes_of(search *game, int cell) {
    uint8_t *outcomes = game->outcomes + cell * game->layout_count;
    if (game->tabulated & MSI_BIT(cell)) return outcomes;
    game->tabulated |= MSI_BIT(cell);
    for (int32_t i = 0; i < game->layout_count; i++) {
        uint64_t mines = game->layouts[i].mines;
        bool is_mine = (mines >> cell) & 1;
        outcomes[i] = (uint8_t)(is_mine ? DEATH : msi_bit_count(mines & game->around[cell]));
    }
    return outcomes;
}

/* Copies the layouts of a set that have this outcome, and returns how many. It has no branch to
 * mispredict: each layout is written, and the next overwrites it unless it belongs. */
MSI_INLINE int32_t select_layouts(const uint8_t *outcomes, int outcome, const uint16_t *set,
                                  int32_t count, uint16_t *selected) {
    int32_t size = 0;
    for (int32_t i = 0; i < count; i++) {
        uint16_t index = set[i];
        selected[size] = index;
        size += outcomes[index] == outcome;
    }
    return size;
}

/* The wins if this cell is opened next. */
static int32_t after_opening(search *game, int cell, const uint16_t *set, int32_t count,
                             int32_t to_beat, uint16_t *spare) {
    const uint8_t *outcomes = outcomes_of(game, cell);
    unsigned seen = 0, repeated = 0; /* a bit for each outcome */
    int32_t survivors = 0;
    for (int32_t i = 0; i < count; i++) {
        unsigned outcome = outcomes[set[i]];
        repeated |= seen & (1u << outcome);
        seen |= 1u << outcome;
        survivors += outcome != DEATH;
    }

    /* Count every survivor as a win, then correct that hope for one number after another. A number
     * that only one layout shows needs no correction. */
    int32_t most_wins = survivors;
    uint64_t numbers = repeated & ~(1u << DEATH);
    game->current_level++;
    for (; numbers && most_wins > to_beat; numbers = without_lowest(numbers)) {
        int32_t size = select_layouts(outcomes, msi_lowest_bit(numbers), set, count, spare);
        int32_t other_wins = most_wins - size;
        int32_t wins = best_play(game, spare, size, to_beat - other_wins, spare + size);
        most_wins = other_wins + wins;
    }
    game->current_level--;
    return most_wins;
}

static inline void tally_deaths(const search *game, uint64_t cells, const uint16_t *set,
                                int32_t count, uint64_t *MSI_RESTRICT deaths) {
    for (uint64_t rest = cells; rest; rest = without_lowest(rest)) deaths[msi_lowest_bit(rest)] = 0;
    for (int32_t i = 0; i < count; i++) {
        const layout *one = &game->layouts[set[i]];
        for (uint64_t rest = one->mines & cells; rest; rest = without_lowest(rest))
            deaths[msi_lowest_bit(rest)] += one->key;
    }
}

static inline int safest_cell(uint64_t cells, const uint64_t *deaths) {
    int safest = msi_lowest_bit(cells);
    for (uint64_t rest = cells; rest; rest = without_lowest(rest)) {
        int cell = msi_lowest_bit(rest);
        if (layouts_in(deaths[cell]) < layouts_in(deaths[safest])) safest = cell;
    }
    return safest;
}

/* The wins of the best guess among `cells`. It tries the safest first, since a guess wins no more
 * layouts than it survives. */
static int32_t best_guess(search *game, uint64_t cells, const uint16_t *set, int32_t count,
                          int32_t to_beat, uint16_t *spare) {
    uint64_t *deaths = game->current_level->deaths;
    tally_deaths(game, cells, set, count, deaths);
    int32_t best_wins = 0;
    int best_cell = 0;
    while (cells) {
        int guess = safest_cell(cells, deaths);
        int32_t survivors = count - layouts_in(deaths[guess]);
        int32_t guess_must_beat = MSI_MAX(best_wins, to_beat);
        if (survivors <= guess_must_beat) {
            best_wins = MSI_MAX(best_wins, survivors);
            break;
        }
        /* Cells that are safe in just the same layouts are the same guess, so cross them all off.
         */
        for (uint64_t rest = cells; rest; rest = without_lowest(rest)) {
            int cell = msi_lowest_bit(rest);
            if (deaths[cell] == deaths[guess]) cells ^= MSI_BIT(cell);
        }
        int32_t wins = after_opening(game, guess, set, count, guess_must_beat, spare);
        if (wins > best_wins) {
            best_wins = wins;
            best_cell = guess;
        }
    }
    game->best_cell = best_cell; /* the outermost call writes last */
    return best_wins;
}

typedef struct {
    uint64_t risky;   /* the cells that are a mine in some layout */
    uint64_t telling; /* the cells that can show more than one number */
} cell_kinds;

/* A cell shows two different numbers just if some bit of its number is 1 in one layout and 0 in
 * another, with the cell safe in both. Inlined, this would enlarge every level of the recursion. */
static MSI_NO_INLINE cell_kinds classify_cells(const search *game, const uint16_t *set,
                                               int32_t count) {
    cell_kinds kinds = {0};
    uint64_t ever_one[NUMBER_BITS] = {0}, ever_zero[NUMBER_BITS] = {0};
    for (int32_t i = 0; i < count; i++) {
        const layout *one = &game->layouts[set[i]];
        kinds.risky |= one->mines;
        for (int bit = 0; bit < NUMBER_BITS; bit++) {
            ever_one[bit] |= one->numbers[bit];
            ever_zero[bit] |= ~(one->numbers[bit] | one->mines);
        }
    }
    for (int bit = 0; bit < NUMBER_BITS; bit++) kinds.telling |= ever_one[bit] & ever_zero[bit];
    return kinds;
}

/* Of two layouts, both are won if a cell that is safe in both tells them apart. Otherwise one is.
 */
MSI_INLINE int32_t wins_of_pair(const search *game, const uint16_t *pair) {
    const layout *one = &game->layouts[pair[0]], *other = &game->layouts[pair[1]];
    uint64_t differing = 0;
    for (int bit = 0; bit < NUMBER_BITS; bit++)
        differing |= one->numbers[bit] ^ other->numbers[bit];
    uint64_t risky = one->mines | other->mines;
    return differing & ~risky ? 2 : 1;
}

/* No play wins two layouts of one family, so this is an upper bound on the wins. */
static MSI_NO_INLINE int32_t count_families(const search *game, const uint16_t *set,
                                            int32_t count) {
    bool seen[MOST_LAYOUTS];
    memset(seen, false, (size_t)game->layout_count);
    int32_t families = 0;
    for (int32_t i = 0; i < count; i++) {
        uint16_t family = game->families[set[i]];
        families += !seen[family];
        seen[family] = true;
    }
    return families;
}

/* An "island" is risky cells that are joined as neighbours. This is the one that holds `cell`. */
static uint64_t island_of(const search *game, int cell, uint64_t risky) {
    uint64_t island = 0, waiting = MSI_BIT(cell);
    while (waiting) {
        int next = msi_lowest_bit(waiting);
        island |= MSI_BIT(next);
        waiting = (waiting | game->around[next]) & risky & ~island;
    }
    return island;
}

/* The wins of a player who gets a free "tip": whether the island holds a mine. A tip never hurts,
 * so this is an upper bound on the wins without it. */
static int32_t after_tip(search *game, uint64_t island, const uint16_t *set, int32_t count,
                         int32_t to_beat, uint16_t *spare) {
    uint16_t *mined = spare, *clear = spare + count;
    int32_t mined_count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (game->layouts[set[i]].mines & island)
            mined[mined_count++] = set[i];
        else
            *--clear = set[i];
    }
    int32_t clear_count = count - mined_count;
    if (!mined_count || !clear_count) return count; /* the tip is no news */

    spare += count;
    game->tips_left--;
    int32_t wins = best_play(game, mined, mined_count, to_beat - clear_count, spare);
    wins += best_play(game, clear, clear_count, to_beat - wins, spare);
    game->tips_left++;
    return wins;
}

/* As best_guess, one island after another. Once a guess does as well as a tip, no other can do
 * better. That spares the search from trying many islands in every order. */
static MSI_NO_INLINE int32_t best_guess_by_islands(search *game, cell_kinds kinds,
                                                   const uint16_t *set, int32_t count,
                                                   int32_t to_beat, uint16_t *spare) {
    int32_t best_wins = 0;
    for (uint64_t cells = kinds.telling;;) {
        uint64_t island = island_of(game, msi_lowest_bit(cells), kinds.risky);
        int32_t wins = best_guess(game, cells & island, set, count, to_beat, spare);
        best_wins = MSI_MAX(best_wins, wins);
        to_beat = MSI_MAX(to_beat, wins);
        cells &= ~island;
        if (!cells) return best_wins;
        int32_t most_wins = after_tip(game, island, set, count, to_beat, spare);
        if (most_wins <= to_beat) return most_wins;
    }
}

/* The wins of perfect play. It opens only telling cells, since a cell that can show only one number
 * is never worth a risk before the others. */
static int32_t best_play(search *game, const uint16_t *set, int32_t count, int32_t to_beat,
                         uint16_t *spare) {
    if (!spend(game, WORK_PER_SET + WORK_PER_LAYOUT * count)) return 0;
    if (count == 2) return wins_of_pair(game, set);
    uint64_t key = 0;
    for (int32_t i = 0; i < count; i++) key += game->layouts[set[i]].key;
    memo *known = &game->memos[(key >> COUNT_BITS) & game->memo_mask];
    if (known->key == key && (known->is_exact || known->wins <= to_beat)) return known->wins;
    if (game->families) {
        int32_t most_wins = count_families(game, set, count);
        if (most_wins <= to_beat) return most_wins;
    }

    cell_kinds kinds = classify_cells(game, set, count);
    uint64_t safe_and_telling = kinds.telling & ~kinds.risky;
    int32_t wins;
    if (!kinds.telling) {
        wins = 1; /* nothing tells the layouts apart, so the player can only bet on one */
    } else if (safe_and_telling) {
        wins = after_opening(game, msi_lowest_bit(safe_and_telling), set, count, to_beat, spare);
    } else if (game->tips_left) {
        wins = best_guess_by_islands(game, kinds, set, count, to_beat, spare);
    } else {
        wins = best_guess(game, kinds.telling, set, count, to_beat, spare);
    }
    *known = (memo){.key = key, .wins = wins, .is_exact = wins > to_beat};
    return wins;
}

/* ---- Setting up ---- */

static uint64_t cells_around(const search *game, int32_t spot) {
    const msi_position *position = &game->solver->position;
    uint64_t around = 0;
    MSI_EACH_DIRECTION (d, position->spots[spot].unknown)
        for (int cell = 0; cell < game->cell_count; cell++)
            if (game->spots[cell] == msi_neighbor(position, spot, d)) around |= MSI_BIT(cell);
    return around;
}

/* Cells beside clues come first, in the sweep's order, so that listing meets few dead ends. */
static void choose_cells(const msi_player *player, search *game) {
    const msi_solver *solver = game->solver;
    const msi_position *position = &solver->position;
    for (size_t i = 0; i < solver->box_spots.count; i++)
        game->spots[game->cell_count++] = solver->box_spots.at[i];
    for (size_t i = 0; i < player->unknown.count; i++) {
        int32_t spot = player->unknown.at[i];
        if (msi_is_free(position->spots[spot])) game->spots[game->cell_count++] = spot;
    }
    for (int cell = 0; cell < game->cell_count; cell++) {
        int32_t spot = game->spots[cell];
        game->around[cell] = cells_around(game, spot);
        if (msi_risk_at(solver, spot) < msi_risk_at(solver, game->spots[game->best_cell]))
            game->best_cell = cell; /* stands if no cell tells anything */
    }
}

static uint64_t unflagged_cells(const msi_player *player, const search *game) {
    uint64_t cells = 0;
    for (int cell = 0; cell < game->cell_count; cell++)
        if (msi_may_guess(player, game->spots[cell])) cells |= MSI_BIT(cell);
    return cells;
}

/* Divides the player's endgame memory among the layouts, the memos, the levels, the sets and the
 * outcomes. Returns the first set, which lists every layout, or NULL if memory runs out. */
static uint16_t *allocate(msi_player *player, search *game, size_t layout_count,
                          size_t least_memos) {
    size_t level_count = (size_t)player->solver.position.unknown_count + 1;
    size_t memo_count = 1;
    while (memo_count < least_memos) memo_count *= 2;
    size_t bytes = layout_count * sizeof(layout) + memo_count * sizeof(memo) +
                   level_count * sizeof(level) + MOST_SETS * layout_count * sizeof(uint16_t) +
                   MOST_CELLS * layout_count;
    if (!MSI_RESERVE(player->endgame_memory, bytes / sizeof(uint64_t) + 1)) return NULL;

    game->layouts = (layout *)player->endgame_memory.at;
    game->layout_capacity = (int32_t)layout_count;
    game->memos = (memo *)(game->layouts + layout_count);
    game->memo_mask = memo_count - 1;
    memset(game->memos, 0, memo_count * sizeof(memo));
    game->current_level = (level *)(game->memos + memo_count);
    uint16_t *set = (uint16_t *)(game->current_level + level_count);
    for (size_t i = 0; i < layout_count; i++) set[i] = (uint16_t)i;
    game->outcomes = (uint8_t *)(set + MOST_SETS * layout_count);
    return set;
}

/* The number of layouts, or 0 if the position is too large to search. */
static size_t layouts_to_search(const msi_solver *solver) {
    bool too_many_layouts = solver->layouts.exponent > 0 || solver->layouts.digits > MOST_LAYOUTS;
    if (too_many_layouts || solver->position.unknown_count > MOST_CELLS) return 0;
    return (size_t)(solver->layouts.digits + 0.5);
}

int32_t msi_search_endgame(msi_player *player, double *win_chance) {
    msi_solver *solver = &player->solver;
    size_t layout_count = layouts_to_search(solver);
    if (!layout_count) return 0;
    search game = {.solver = solver};
    uint16_t *set = allocate(player, &game, layout_count, MEMOS_PER_LAYOUT * layout_count);
    if (!set) return MS_ERROR_MEMORY;
    uint16_t *spare = set + layout_count;

    msi_allow_work(solver, MOST_WORK);
    choose_cells(player, &game);
    list_layouts(&game, 0, 0);
    int32_t wins;
    if (player->flagged_view) {
        /* Every cell without a flag is tried, since the telling ones may all be flagged. */
        wins = best_guess(&game, unflagged_cells(player, &game), set, game.layout_count, 0, spare);
    } else {
        wins = best_play(&game, set, game.layout_count, 0, spare);
    }
    *win_chance = wins / (double)layout_count;
    if (game.error == MS_ERROR_TOO_HARD) return 0;
    if (game.error) return game.error;
    return game.spots[game.best_cell];
}

/* ---- Rating every move ----
 *
 * Whatever the move, a player who survives it can then open the safe cells at no risk. So the
 * layouts are first split into groups by what those cells show, and each group is searched alone.
 */

/* A rating is asked for once, not at every guess of a game, so it can afford more. With up to
 * FEW_LAYOUTS it gets all the work that a task may take, and searches island by island. */
enum { RATING_MEMOS = 1 << 18, RATING_WORK = 100 * 1000 * 1000, FEW_LAYOUTS = 200 };

typedef struct {
    /* For each closed safe spot beside a cell, the cells around it. */
    uint64_t around_safe[MOST_CELLS * MS_MAX_NEIGHBORS];
    int safe_count;
    uint16_t families[MOST_LAYOUTS];
    int32_t wins[MOST_CELLS], wins_after_safe;
} rating;

static void list_safe_spots(const search *game, const uint8_t *view, rating *rated) {
    const msi_position *position = &game->solver->position;
    for (int32_t i = 0; i < position->decided_count; i++) {
        int32_t spot = position->decided[i];
        if (position->spots[spot].knowledge != MSI_KNOWN_SAFE) continue;
        if (!msi_is_closed(view[msi_cell_of(position, spot)])) continue;
        uint64_t around = cells_around(game, spot);
        if (around) rated->around_safe[rated->safe_count++] = around;
    }
}

static bool safe_spots_agree(const rating *rated, uint64_t mines, uint64_t other_mines) {
    for (int i = 0; i < rated->safe_count; i++) {
        uint64_t around = rated->around_safe[i];
        if (msi_bit_count(mines & around) != msi_bit_count(other_mines & around)) return false;
    }
    return true;
}

static void swap_layouts(uint16_t *set, int32_t i, int32_t j) {
    uint16_t kept = set[i];
    set[i] = set[j];
    set[j] = kept;
}

/* Moves the group of a set's first layout to the front, and returns its size. */
static int32_t gather_group(const search *game, const rating *rated, uint16_t *set, int32_t count) {
    uint64_t mines = game->layouts[set[0]].mines;
    int32_t size = 1;
    for (int32_t i = 1; i < count; i++)
        if (safe_spots_agree(rated, mines, game->layouts[set[i]].mines))
            swap_layouts(set, i, size++);
    return size;
}

static bool fits_family(const search *game, const uint16_t *family, int32_t size, uint16_t other) {
    for (int32_t i = 0; i < size; i++) {
        uint16_t pair[] = {family[i], other};
        if (wins_of_pair(game, pair) == 2) return false;
    }
    return true;
}

/* A "family" is layouts of which no two can be told apart, such as the two sides of a 50/50. This
 * splits a group into families (a greedy clique cover), and names each after its first layout. */
static void find_families(search *game, uint16_t *group, int32_t count) {
    while (count > 0) {
        int32_t size = 1;
        for (int32_t i = 1; i < count; i++)
            if (fits_family(game, group, size, group[i])) swap_layouts(group, i, size++);
        for (int32_t i = 0; i < size; i++) game->families[group[i]] = group[0];
        group += size;
        count -= size;
    }
}

static void rate_groups(search *game, rating *rated, uint16_t *set) {
    int32_t count = game->layout_count;
    uint16_t *spare = set + count;
    while (count > 0 && !game->error) {
        int32_t size = gather_group(game, rated, set, count);
        find_families(game, set, size);
        rated->wins_after_safe += best_play(game, set, size, 0, spare);
        for (int cell = 0; cell < game->cell_count; cell++)
            rated->wins[cell] += after_opening(game, cell, set, size, 0, spare);
        set += size;
        count -= size;
    }
}

int msi_rate_endgame(msi_player *player, const uint8_t *view, double *chances, double *after_safe) {
    msi_solver *solver = &player->solver;
    size_t layout_count = layouts_to_search(solver);
    if (!layout_count) return MS_ERROR_TOO_HARD;
    search game = {.solver = solver};
    uint16_t *set = allocate(player, &game, layout_count, RATING_MEMOS);
    if (!set) return MS_ERROR_MEMORY;
    rating *rated = calloc(1, sizeof *rated);
    if (!rated) return MS_ERROR_MEMORY;
    game.families = rated->families;
    if (layout_count <= FEW_LAYOUTS) game.tips_left = MOST_TIPS;

    msi_allow_work(solver, layout_count <= FEW_LAYOUTS ? MSI_WORK_PER_TASK : RATING_WORK);
    choose_cells(player, &game);
    list_safe_spots(&game, view, rated);
    list_layouts(&game, 0, 0);
    rate_groups(&game, rated, set);
    for (int cell = 0; cell < game.cell_count; cell++) {
        int32_t number = msi_cell_of(&solver->position, game.spots[cell]);
        chances[number] = rated->wins[cell] / (double)layout_count;
    }
    *after_safe = rated->wins_after_safe / (double)layout_count;
    free(rated);
    return game.error;
}
