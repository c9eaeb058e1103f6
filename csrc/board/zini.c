/* Greedy ZiNi: the clicks of a player who knows the board and always takes the best chord.
 *
 * A unit is what 3BV counts: an opening, or a lone number, which touches no zero. A number's saving
 * is the hidden units that a chord on it would clear, less the clicks that this takes: one to open
 * the number if it is hidden, one for each missing flag, and one for the chord. The player chords
 * the number with the highest saving. If every saving is negative, it opens the first hidden unit.
 *
 * Ties go to the first cell, column by column. So cells are stored in that order, within a border,
 * and a cell's index there is its spot. A move updates only the savings that it changes. */
#include "../base/bits.h"
#include "../base/stack.h"
#include "count.h"

#include <stdlib.h>

enum { CELL_NANOSECONDS = 25 };

/* The bits of a spot's state. A mine is PENDING until it is flagged, a safe cell until it opens. */
enum { PENDING = 1, MINE = 2, ZERO = 4, LONE = 8, GATHERED = 16 };

/* A saving is stored as EVEN + saving. A spot that cannot be chorded never reaches EVEN. */
enum { NO_CHORD = 32, EVEN = 64, ABOVE_ALL = EVEN + MS_MAX_NEIGHBORS };

/* The highest saving is found in a lazy tournament tree. Tier 0 holds the savings. An entry of a
 * higher tier is an upper bound for a block of entries below it (3 here, instead of BLOCK):
 *
 *     tier 2            5
 *     tier 1      2     5     1         the 5s are too high, which the next search corrects
 *     tier 0    0 2 1 3 0 3 1 1 0
 */
enum { BLOCK = 64, MOST_TIERS = 7 };

typedef struct {
    msi_stack stack;
    const uint8_t *boards;
    int32_t *clicks;
} zini_job;

typedef struct {
    ms_grid grid;
    uint32_t height, spots; /* of a column, and of all columns, with the border */
    uint32_t *gathered;     /* the spots of one opening */
    uint8_t *states;
    uint8_t *tiers[MOST_TIERS];
    size_t tier_sizes[MOST_TIERS];
    int top; /* the tier that has one entry */
    int32_t clicks;
    const ms_host *host;
    int64_t unpolled;
    bool interrupted;
} player;

static uint32_t spot_of(const player *self, ms_cell cell) {
    return (uint32_t)(cell.col + 1) * self->height + (uint32_t)cell.row + 1;
}

static int linked_spots(const player *self, uint32_t spot, uint32_t *around) {
    int32_t row = (int32_t)(spot % self->height) - 1;
    int32_t col = (int32_t)(spot / self->height) - 1;
    int32_t cells[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(self->grid, row * self->grid.cols + col, cells);
    for (int i = 0; i < count; i++) around[i] = spot_of(self, msi_cell_at(self->grid, cells[i]));
    return count;
}

/* Writes a cell's neighbours, and returns how many. On a classic board some may be border. */
MSI_INLINE int spots_around(const player *self, uint32_t spot, uint32_t *around) {
    if (self->grid.geometry) return linked_spots(self, spot, around);
    uint32_t left = spot - self->height;
    uint32_t right = spot + self->height;
    around[0] = left - 1;
    around[1] = left;
    around[2] = left + 1;
    around[3] = spot - 1;
    around[4] = spot + 1;
    around[5] = right - 1;
    around[6] = right;
    around[7] = right + 1;
    return MS_MAX_NEIGHBORS;
}

MSI_INLINE bool should_stop(player *self, int64_t cells) {
    if (!self->interrupted)
        self->interrupted = msi_interrupted_after(self->host, &self->unpolled, cells);
    return self->interrupted;
}

/* Lists the zeros of an opening and the numbers beside them, and returns how many there are. The
 * caller must clear their GATHERED. */
static uint32_t gather_opening(player *self, uint32_t zero) {
    uint8_t *states = self->states;
    uint32_t *gathered = self->gathered;
    uint32_t total = 1;
    gathered[0] = zero;
    states[zero] |= GATHERED;
    for (uint32_t next = 0; next < total; next++) {
        if (!(states[gathered[next]] & ZERO)) continue;
        if (should_stop(self, MS_MAX_NEIGHBORS)) break;
        uint32_t around[MS_MAX_NEIGHBORS];
        int count = spots_around(self, gathered[next], around);
        for (int i = 0; i < count; i++) {
            gathered[total] = around[i];
            total += !(states[around[i]] & GATHERED);
            states[around[i]] |= GATHERED;
        }
    }
    return total;
}

/* Leaves the tree's bounds alone, so a positive change is only for before the first move. */
MSI_INLINE void change_savings_around(const player *self, uint32_t spot, int change) {
    uint8_t *savings = self->tiers[0];
    uint32_t around[MS_MAX_NEIGHBORS];
    int count = spots_around(self, spot, around);
    for (int i = 0; i < count; i++) savings[around[i]] = (uint8_t)(savings[around[i]] + change);
}

MSI_INLINE void raise_saving(const player *self, uint32_t spot) {
    uint8_t saving = ++self->tiers[0][spot];
    for (int tier = 1; tier <= self->top; tier++) {
        spot /= BLOCK;
        if (self->tiers[tier][spot] >= saving) return;
        self->tiers[tier][spot] = saving;
    }
}

/* The first spot with the highest saving, or 0, which is border, if every saving is negative. */
static uint32_t best_chord(const player *self) {
    const uint8_t *highest = self->tiers[self->top];
    int tier = self->top;
    size_t entry = 0;
    while (tier > 0 && *highest >= EVEN) {
        const uint8_t *block = self->tiers[tier - 1] + entry * BLOCK;
        uint64_t matches = msi_match(block, BLOCK, *highest);
        if (matches) {
            entry = entry * BLOCK + (size_t)msi_lowest_bit(matches);
            tier--;
            continue;
        }
        uint8_t bound = 0;
        for (int i = 0; i < BLOCK; i++) bound = MSI_MAX(bound, block[i]);
        self->tiers[tier][entry] = bound;
        tier = self->top;
        entry = 0;
    }
    return (uint32_t)entry;
}

/* Flags a pending mine, which takes a click, or opens a pending safe cell. */
static void clear(player *self, uint32_t spot) {
    uint8_t *states = self->states;
    uint8_t *savings = self->tiers[0];
    uint8_t state = states[spot];
    states[spot] &= (uint8_t)~PENDING;
    if (state & LONE) {
        /* Its own saving stays: it has a unit less to clear, and needs a click less. */
        change_savings_around(self, spot, -1);
    } else if (state & MINE) {
        uint32_t around[MS_MAX_NEIGHBORS];
        int count = spots_around(self, spot, around);
        for (int i = 0; i < count; i++) raise_saving(self, around[i]);
        self->clicks++;
    } else if (state & ZERO) {
        uint32_t total = gather_opening(self, spot);
        for (uint32_t i = 0; i < total; i++) {
            uint32_t member = self->gathered[i];
            bool was_open = !(states[member] & PENDING);
            savings[member] = (uint8_t)(savings[member] - was_open);
            states[member] &= (uint8_t)~(PENDING | GATHERED);
        }
    } else {
        raise_saving(self, spot);
    }
}

static void chord(player *self, uint32_t spot) {
    if (self->states[spot] & PENDING) {
        clear(self, spot);
        self->clicks++;
    }
    uint32_t around[MS_MAX_NEIGHBORS];
    int count = spots_around(self, spot, around);
    for (int i = 0; i < count; i++)
        if (self->states[around[i]] & PENDING) clear(self, around[i]);
    self->clicks++;
}

/* Sets the states and the savings as if there were no units. Every safe cell starts as LONE. */
static void read_board(player *self, const uint8_t *codes) {
    uint8_t state_of[MS_SAFE + 1] = {
        [0] = PENDING | LONE | ZERO, [MS_MINE] = PENDING | MINE, [MS_SAFE] = PENDING | LONE};
    uint8_t saving_of[MS_SAFE + 1];
    memset(saving_of, NO_CHORD, sizeof saving_of);
    for (int flags = 1; flags <= MS_MAX_NEIGHBORS; flags++) {
        state_of[flags] = PENDING | LONE;
        saving_of[flags] = (uint8_t)(EVEN - flags - 2); /* the reveal and the chord */
    }
    uint8_t *states = self->states;
    uint8_t *savings = self->tiers[0];
    memset(states, 0, self->spots);
    memset(savings, NO_CHORD, self->spots);
    for (int tier = 1; tier <= self->top; tier++)
        memset(self->tiers[tier], ABOVE_ALL, self->tier_sizes[tier]);
    ms_grid grid = self->grid;
    for (int32_t col = 0; col < grid.cols && !should_stop(self, grid.rows); col++) {
        uint32_t spot = spot_of(self, (ms_cell){0, col});
        for (int32_t row = 0; row < grid.rows; row++, spot++) {
            uint8_t code = codes[row * grid.cols + col];
            states[spot] = state_of[code];
            savings[spot] = saving_of[code];
        }
    }
}

/* A bit for each spot, of the BLOCK from `first` on, that has this state. */
MSI_INLINE uint64_t match_block(const player *self, uint32_t first, uint8_t state) {
    return msi_match(self->states + first, BLOCK, state);
}

/* Adds each unit to the savings of the chords that would clear it. */
static void add_units(player *self) {
    uint8_t *states = self->states;
    uint8_t *savings = self->tiers[0];
    for (uint32_t first = 0; first < self->spots && !should_stop(self, BLOCK); first += BLOCK) {
        uint64_t zeros;
        while ((zeros = match_block(self, first, PENDING | LONE | ZERO)) != 0) {
            uint32_t total = gather_opening(self, first + (uint32_t)msi_lowest_bit(zeros));
            for (uint32_t i = 0; i < total; i++) {
                savings[self->gathered[i]]++;
                states[self->gathered[i]] &= (uint8_t)~(LONE | GATHERED);
            }
        }
    }
    for (uint32_t first = 0; first < self->spots && !should_stop(self, BLOCK); first += BLOCK) {
        for (uint64_t lone = match_block(self, first, PENDING | LONE); lone; lone &= lone - 1) {
            uint32_t spot = first + (uint32_t)msi_lowest_bit(lone);
            savings[spot]++;
            change_savings_around(self, spot, 1);
        }
    }
}

static void play(player *self) {
    enum { CELLS_PER_MOVE = 64 }; /* a move's cost, counted as cells */
    uint32_t first = 0;           /* no unit before this block is hidden */
    while (first < self->spots && !should_stop(self, CELLS_PER_MOVE)) {
        uint32_t best = best_chord(self);
        if (best) {
            chord(self, best);
            continue;
        }
        uint64_t lone = match_block(self, first, PENDING | LONE);
        uint64_t units = lone | match_block(self, first, PENDING | ZERO);
        if (units) {
            clear(self, first + (uint32_t)msi_lowest_bit(units));
            self->clicks++;
        } else {
            first += BLOCK;
        }
    }
}

static int count_clicks(player *self, const uint8_t *board, int32_t *clicks) {
    uint8_t *codes = (uint8_t *)self->gathered; /* which is free until the board has been read */
    if (msi_copy_checked(self->grid, board, codes)) return MS_ERROR_BOARD;
    self->clicks = 0;
    read_board(self, codes);
    add_units(self);
    play(self);
    if (self->interrupted) return MS_ERROR_INTERRUPTED;
    *clicks = self->clicks;
    return MS_OK;
}

static size_t whole_blocks(size_t entries) {
    return (entries + BLOCK - 1) / BLOCK * BLOCK;
}

/* Returns false without memory. The caller frees `gathered` and `states` either way. */
static bool allocate(player *self) {
    self->height = (uint32_t)self->grid.rows + 1; /* two columns share the border between them */
    self->spots = ((uint32_t)self->grid.cols + 2) * self->height + 1;
    self->gathered = calloc((size_t)self->spots + 1, sizeof *self->gathered);
    if (!self->gathered) return false;
    self->tier_sizes[0] = self->spots;
    size_t bytes = 2 * whole_blocks(self->spots); /* the states and the savings */
    while (self->tier_sizes[self->top] > 1) {
        size_t blocks = whole_blocks(self->tier_sizes[self->top]) / BLOCK;
        self->tier_sizes[++self->top] = blocks;
        bytes += whole_blocks(blocks);
    }
    self->states = calloc(bytes, 1);
    if (!self->states) return false;
    uint8_t *unused = self->states + whole_blocks(self->spots);
    for (int tier = 0; tier <= self->top; tier++) {
        self->tiers[tier] = unused;
        unused += whole_blocks(self->tier_sizes[tier]);
    }
    return true;
}

static void zini_task(const void *opaque, msi_walk *walk) {
    const zini_job *job = opaque;
    player self = {.grid = job->stack.grid, .host = job->stack.host};
    if (!allocate(&self)) walk->error = MS_ERROR_MEMORY;
    while (msi_next_grid(walk)) {
        const uint8_t *board = job->boards + walk->at * msi_area(self.grid);
        walk->error = count_clicks(&self, board, job->clicks + walk->at);
    }
    free(self.gathered);
    free(self.states);
}

int ms_stack_zini(ms_grid grid, size_t count, const uint8_t *boards, int32_t *clicks, size_t *fault,
                  const ms_host *host) {
    zini_job job = {{grid, count, host}, boards, clicks};
    return msi_run_stack(&job.stack, zini_task, CELL_NANOSECONDS, fault);
}
