#include "place.h"

#include "../base/host.h"
#include "../base/vectors.h"

/* Mines are laid by a forward Fisher-Yates shuffle. The deck has a card for each cell, and starts
 * with the chosen cards at its end. Each of those in turn swaps with a card drawn from itself and
 * all before it. The cards before them would only swap blanks with blanks, so they are skipped.
 *
 *     card             0 1 2 3 4
 *     at the start     . . . * *
 *     card 3 draws 1   . * . . *
 *     card 4 draws 1   . * . . *     card 1 was chosen already, so card 4 stays chosen too
 *
 * The same shuffle is written three ways: on bytes, on bits for a huge board, and for several small
 * boards at once (draws.c). */

/* Past this, a byte for each card misses the cache too often, so the deck is of bits. */
enum { MOST_CELLS_AS_BYTES = 1 << 21 };

/* `card` is known to be a chosen one, so it is never written beforehand or read. */
MSI_INLINE void swap_in(uint8_t *deck, uint8_t *card, uint32_t drawn, uint8_t chosen) {
    *card = deck[drawn];
    deck[drawn] = chosen;
}

/* Swaps in the cards from `card` to `end` - 1. One random word gives the draws of two. */
static void shuffle_bytes(uint8_t *deck, uint32_t card, uint32_t end, uint8_t chosen,
                          msi_random *stream) {
    msi_random random = *stream; /* a local copy stays in registers */
    for (; card + 1 < end; card += 2) {
        uint32_t drawn[2];
        msi_random_pair(&random, card + 1, card + 2, drawn);
        swap_in(deck, deck + card, drawn[0], chosen);
        swap_in(deck, deck + card + 1, drawn[1], chosen);
    }
    if (card < end) {
        uint32_t drawn = (uint32_t)msi_random_below(&random, (int32_t)end);
        swap_in(deck, deck + card, drawn, chosen);
    }
    *stream = random;
}

/* Draws for `card`, and for the next if `both`, and starts to fetch the words that were drawn. */
MSI_INLINE void draw_and_prefetch(msi_random *random, const uint64_t *deck, uint32_t card,
                                  bool both, uint32_t drawn[2]) {
    msi_random_pair(random, card + 1, both ? card + 2 : 1, drawn);
    MSI_PREFETCH(deck + drawn[0] / 64);
    MSI_PREFETCH(deck + drawn[1] / 64);
}

/* swap_in on bits, for card `base` + k. The 64 cards from `base` on are not in the deck yet, but in
 * *block, which stays in a register. */
MSI_INLINE void swap_bit_in(uint64_t *deck, uint64_t *block, uint32_t base, unsigned k,
                            uint32_t drawn) {
    uint64_t was_chosen; /* in its lowest bit */
    if (MSI_RARELY(drawn >= base)) {
        was_chosen = *block >> (drawn - base);
        *block |= MSI_BIT(drawn - base);
    } else {
        was_chosen = deck[drawn / 64] >> (drawn % 64);
        deck[drawn / 64] |= MSI_BIT(drawn);
    }
    *block |= (was_chosen & 1) << k;
}

/* Software pipelining: while a block of 64 cards is swapped in, the draws for the next block are
 * made and their words fetched, so that the cache misses overlap. False if interrupted. */
MSI_INLINE bool shuffle_bits_on(msi_tier tier, uint64_t *deck, uint32_t first, uint32_t end,
                                msi_random *stream, const ms_host *host) {
    (void)tier;
    msi_random random = *stream;
    uint32_t drawn[64];
    for (uint32_t k = 0; k < MSI_MIN(end - first, 64); k += 2)
        draw_and_prefetch(&random, deck, first + k, first + k + 1 < end, drawn + k);
    for (uint32_t base = first; base < end; base += 64) {
        uint64_t block = 0;
        bool next_block_is_full = end - base >= 2 * 64;
        if (next_block_is_full) {
            for (unsigned k = 0; k < 64; k += 2) {
                swap_bit_in(deck, &block, base, k, drawn[k]);
                swap_bit_in(deck, &block, base, k + 1, drawn[k + 1]);
                draw_and_prefetch(&random, deck, base + 64 + k, true, drawn + k);
            }
        } else {
            for (unsigned k = 0; k < MSI_MIN(end - base, 64); k++)
                swap_bit_in(deck, &block, base, k, drawn[k]);
            for (uint32_t card = base + 64; card < end; card += 2)
                draw_and_prefetch(&random, deck, card, card + 1 < end, drawn + (card - base - 64));
        }
        msi_add_bits_at(deck, base, block);
        if ((base - first) % MSI_CELLS_PER_POLL == 0 && msi_interrupted(host)) return false;
    }
    *stream = random;
    return true;
}

MSI_KERNEL(bool, shuffle_bits,
           (uint64_t *deck, uint32_t first, uint32_t end, msi_random *stream, const ms_host *host),
           (deck, first, end, stream, host))

/* Turns the deck's bits into the grid's bytes. The deck lies at the start of the grid itself, so
 * this goes backwards, and overwrites only words that it has read. False if interrupted. */
MSI_INLINE bool unpack_on(msi_tier tier, const uint64_t *deck, int32_t cells, uint8_t chosen,
                          uint8_t blank, uint8_t *grid, const ms_host *host) {
    for (int32_t first = ((cells - 1) / 64) * 64; first >= 0; first -= 64) {
        msi_unpack_on(tier, grid + first, cells - first, deck[first / 64], chosen, blank);
        if (first % MSI_CELLS_PER_POLL == 0 && msi_interrupted(host)) return false;
    }
    return true;
}

MSI_KERNEL(bool, unpack,
           (const uint64_t *deck, int32_t cells, uint8_t chosen, uint8_t blank, uint8_t *grid,
            const ms_host *host),
           (deck, cells, chosen, blank, grid, host))

static int shuffle_large(int32_t cells, int32_t picks, msi_random *random, uint8_t chosen,
                         uint8_t blank, uint8_t *grid, const ms_host *host) {
    uint64_t *deck = msi_aligned(grid, sizeof *deck);
    size_t words = (size_t)msi_word_count(cells) + 1; /* one more for msi_add_bits_at */
    memset(deck, 0, words * sizeof *deck);
    if (!shuffle_bits(deck, (uint32_t)(cells - picks), (uint32_t)cells, random, host))
        return MS_ERROR_INTERRUPTED;
    if (!unpack(deck, cells, chosen, blank, grid, host)) return MS_ERROR_INTERRUPTED;
    return MS_OK;
}

int msi_shuffle(int32_t cells, int32_t mines, msi_random *random, uint8_t mark, uint8_t *grid,
                const ms_host *host) {
    int32_t picks = msi_picks(cells, mines);
    bool picks_mines = picks == mines; /* or else the safe cells */
    uint8_t chosen = picks_mines ? mark : 0;
    uint8_t blank = picks_mines ? 0 : mark;
    if (cells > MOST_CELLS_AS_BYTES)
        return shuffle_large(cells, picks, random, chosen, blank, grid, host);
    memset(grid, blank, (size_t)cells);
    shuffle_bytes(grid, (uint32_t)(cells - picks), (uint32_t)cells, chosen, random);
    return MS_OK;
}

/* Cells are scarce if at most one in this many is vacant. Seeds depend on this number. */
enum { SCARCE_ONE_IN = 16 };

/* Draws evenly among the cells that are 0, of which there are `vacant`. Rejection sampling is quick
 * unless they are scarce. Then it draws how many of them to skip. */
static int32_t draw_vacant(const uint8_t *grid, int32_t cells, int32_t vacant, msi_random *random) {
    if (vacant > cells / SCARCE_ONE_IN) {
        for (;;) {
            int32_t cell = msi_random_below(random, cells);
            if (grid[cell] == 0) return cell;
        }
    }
    const uint8_t *end = grid + cells;
    const uint8_t *found = memchr(grid, 0, (size_t)cells);
    for (int32_t skip = msi_random_below(random, vacant); skip > 0; skip--) {
        const uint8_t *next = found + 1;
        found = memchr(next, 0, (size_t)(end - next));
    }
    return (int32_t)(found - grid);
}

/* Holes have no card in the deck, so a cell's card is its number less the holes before it:
 *
 *     cell   0   1   hole   3   hole   5
 *     card   0   1          2          3
 *
 * This turns cells, in ascending order, into their cards. */
static void cells_to_cards(const ms_geometry *geometry, int32_t *cells, int count) {
    const uint8_t *blank = msi_blank_view(geometry);
    int32_t at = 0;
    int32_t holes = 0;
    for (int i = 0; i < count; i++) {
        for (; at < cells[i]; at++) holes += blank[at] == MS_VOID;
        cells[i] -= holes;
    }
}

/* Moves each card to its cell, from the last back to the first hole, and writes 0 in the holes. */
static void insert_holes(const ms_geometry *geometry, uint8_t *grid) {
    const uint8_t *blank = msi_blank_view(geometry);
    int32_t card = geometry->playable - 1;
    for (int32_t cell = geometry->rows * geometry->cols - 1; cell > card; cell--) {
        if (blank[cell] == MS_VOID) {
            grid[cell] = 0;
        } else {
            grid[cell] = grid[card];
            card--;
        }
    }
}

/* Moves each mine that lies on a cell protected by the first click to a vacant cell elsewhere. */
static int protect(const ms_options *options, int32_t mines, int32_t start, msi_random *random,
                   uint8_t mark, uint8_t *grid, const ms_host *host) {
    int32_t cells = msi_playable(msi_grid_of(options));
    int32_t kept[MSI_MOST_PROTECTED];
    int count = msi_protected_cells(options, start, kept);
    bool has_holes = cells < msi_cell_count(options);
    if (has_holes) cells_to_cards(options->geometry, kept, count);
    int moving = 0;
    for (int i = 0; i < count; i++) {
        moving += grid[kept[i]] != 0;
        grid[kept[i]] = mark; /* so that no mine moves here */
    }
    for (; moving > 0; moving--) {
        int32_t vacant = cells - count - mines + moving;
        grid[draw_vacant(grid, cells, vacant, random)] = mark;
        if (cells > MSI_CELLS_PER_POLL && msi_interrupted(host)) return MS_ERROR_INTERRUPTED;
    }
    for (int i = 0; i < count; i++) grid[kept[i]] = 0;
    return MS_OK;
}

int msi_place(const ms_options *options, int32_t start, msi_random *random, uint8_t mark,
              uint8_t *grid, const ms_host *host) {
    int error =
        msi_shuffle(msi_playable(msi_grid_of(options)), options->mines, random, mark, grid, host);
    if (!error) error = protect(options, options->mines, start, random, mark, grid, host);
    if (options->geometry) insert_holes(options->geometry, grid);
    return error;
}

static bool shuffle_alike(int32_t cells, int32_t mines, msi_draws *draws, uint8_t *decks) {
    int32_t picks = msi_picks(cells, mines);
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
        memset(decks + lane * MSI_BAND_WINDOW, 0, (size_t)cells);
    if (!msi_shuffle_lanes(cells, picks, draws, decks)) return false;
    bool picked_safe_cells = picks != mines;
    if (picked_safe_cells) {
        for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
            for (size_t cell = 0; cell < (size_t)cells; cell++)
                decks[lane * MSI_BAND_WINDOW + cell] ^= MSI_DECK_MINE;
    }
    return true;
}

/* Decks with different numbers of mines draw together, and then each swaps its own cards. */
static bool shuffle_mixed(int32_t cells, const int32_t mines[MSI_DRAW_LANES], msi_draws *draws,
                          uint8_t *decks) {
    int32_t picks[MSI_DRAW_LANES];
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
        picks[lane] = msi_picks(cells, mines[lane]);
    if (!msi_draw_lanes(cells, picks, draws)) return false;
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++) {
        uint8_t *deck = decks + lane * MSI_BAND_WINDOW;
        uint8_t *cards = deck + (cells - picks[lane]);
        bool picks_mines = picks[lane] == mines[lane];
        uint8_t chosen = picks_mines ? MSI_DECK_MINE : 0;
        memset(deck, picks_mines ? 0 : MSI_DECK_MINE, (size_t)cells);
        for (int32_t pick = 0; pick < picks[lane]; pick++)
            swap_in(deck, cards + pick, draws->drawn[pick][lane], chosen);
    }
    return true;
}

bool msi_place_group(const ms_options *options, const msi_group *group, msi_draws *draws,
                     uint8_t *decks) {
    int32_t cells = msi_playable(msi_grid_of(options));
    bool alike = true;
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++) {
        draws->streams[lane] = msi_random_stream(options->seed, group->indices[lane]);
        alike &= group->mines[lane] == group->mines[0];
    }
    bool shuffled = alike ? shuffle_alike(cells, group->mines[0], draws, decks)
                          : shuffle_mixed(cells, group->mines, draws, decks);
    if (!shuffled) return false;
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++) {
        uint8_t *deck = decks + lane * MSI_BAND_WINDOW;
        int32_t start = group->starts[lane];
        if (start != MSI_NO_CELL)
            protect(options, group->mines[lane], start, &draws->streams[lane], MSI_DECK_MINE, deck,
                    NULL);
        if (options->geometry) insert_holes(options->geometry, deck);
    }
    return true;
}
