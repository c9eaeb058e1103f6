#include "place.h"

#include "../base/host.h"
#include "../base/vectors.h"

/* A forward Fisher-Yates shuffle of a deck whose last cards are the chosen ones: each of those in
 * turn swaps with a card drawn from itself and all before it. The earlier steps would only swap
 * blanks, so they are skipped. */

/* Past this, a byte for each card misses the cache too often, so the deck is of bits. */
enum { MOST_CELLS_AS_BYTES = 1 << 21 };

MSI_INLINE void swap_in(uint8_t *deck, uint8_t *card, uint32_t drawn, uint8_t chosen) {
    *card = deck[drawn];
    deck[drawn] = chosen;
}

static void shuffle_bytes(uint8_t *deck, uint32_t card, uint32_t end, uint8_t chosen,
                          msi_random *stream) {
    msi_random random = *stream; /* a local copy stays in registers */
    for (uint32_t drawn[2]; card + 1 < end; card += 2) {
        msi_random_pair(&random, card + 1, card + 2, drawn);
        swap_in(deck, deck + card, drawn[0], chosen);
        swap_in(deck, deck + card + 1, drawn[1], chosen);
    }
    if (card < end)
        swap_in(deck, deck + card, (uint32_t)msi_random_below(&random, (int32_t)end), chosen);
    *stream = random;
}

MSI_INLINE void draw_ahead(msi_random *random, const uint64_t *deck, uint32_t card, bool both,
                           uint32_t drawn[2]) {
    msi_random_pair(random, card + 1, both ? card + 2 : 1, drawn);
    MSI_PREFETCH(deck + drawn[0] / 64);
    MSI_PREFETCH(deck + drawn[1] / 64);
}

/* Swaps in card `base` + k. `top` holds the cards from `base` on, which stay in a register. */
MSI_INLINE void swap_bit_in(uint64_t *deck, uint64_t *top, uint32_t base, unsigned k,
                            uint32_t drawn) {
    uint64_t before;
    if (MSI_RARELY(drawn >= base)) {
        before = *top >> (drawn - base);
        *top |= MSI_BIT(drawn - base);
    } else {
        before = deck[drawn / 64] >> drawn % 64;
        deck[drawn / 64] |= MSI_BIT(drawn);
    }
    *top |= (before & 1) << k;
}

/* Cards go 64 at a time, while the draws for the next 64 are made, so that cache misses overlap. */
MSI_INLINE bool shuffle_bits_on(msi_tier tier, uint64_t *deck, uint32_t first, uint32_t end,
                                msi_random *stream, const ms_host *host) {
    (void)tier;
    msi_random random = *stream;
    uint32_t drawn[64];
    for (uint32_t k = 0; k < MSI_MIN(end - first, 64); k += 2)
        draw_ahead(&random, deck, first + k, first + k + 1 < end, drawn + k);
    for (uint32_t base = first; base < end; base += 64) {
        uint64_t top = 0;
        if (end - base >= 2 * 64) {
            for (unsigned k = 0; k < 64; k += 2) {
                swap_bit_in(deck, &top, base, k, drawn[k]);
                swap_bit_in(deck, &top, base, k + 1, drawn[k + 1]);
                draw_ahead(&random, deck, base + 64 + k, true, drawn + k);
            }
        } else {
            for (unsigned k = 0; k < MSI_MIN(end - base, 64); k++)
                swap_bit_in(deck, &top, base, k, drawn[k]);
            for (uint32_t card = base + 64; card < end; card += 2)
                draw_ahead(&random, deck, card, card + 1 < end, drawn + (card - base - 64));
        }
        deck[base / 64] |= top << base % 64;
        deck[base / 64 + 1] |= top >> 1 >> (63 - base % 64);
        if ((base - first) % MSI_CELLS_PER_POLL == 0 && msi_interrupted(host)) return false;
    }
    *stream = random;
    return true;
}

MSI_KERNEL(bool, shuffle_bits,
           (uint64_t *deck, uint32_t first, uint32_t end, msi_random *stream, const ms_host *host),
           (deck, first, end, stream, host))

/* From the end, since the deck lies at the grid's start. */
MSI_INLINE bool unpack_on(msi_tier tier, const uint64_t *deck, int32_t cells, uint8_t chosen,
                          uint8_t blank, uint8_t *grid, const ms_host *host) {
    for (int32_t first = (cells - 1) / 64 * 64; first >= 0; first -= 64) {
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
    uint64_t *deck = memset(msi_aligned(grid, sizeof *deck), 0,
                            (size_t)(msi_word_count(cells) + 1) * sizeof *deck);
    bool whole = shuffle_bits(deck, (uint32_t)(cells - picks), (uint32_t)cells, random, host) &&
                 unpack(deck, cells, chosen, blank, grid, host);
    return whole ? MS_OK : MS_ERROR_INTERRUPTED;
}

int msi_shuffle(int32_t cells, int32_t mines, msi_random *random, uint8_t mark, uint8_t *grid,
                const ms_host *host) {
    int32_t picks = msi_picks(cells, mines);
    uint8_t chosen = picks == mines ? mark : 0, blank = chosen ^ mark;
    if (cells > MOST_CELLS_AS_BYTES)
        return shuffle_large(cells, picks, random, chosen, blank, grid, host);
    memset(grid, blank, (size_t)cells);
    shuffle_bytes(grid, (uint32_t)(cells - picks), (uint32_t)cells, chosen, random);
    return MS_OK;
}

/* An evenly drawn one of the `vacant` zeros. Trial and error is quick unless they are scarce. */
static int32_t draw_vacant(const uint8_t *grid, int32_t cells, int32_t vacant, msi_random *random) {
    while (vacant > cells / 16) {
        int32_t cell = msi_random_below(random, cells);
        if (!grid[cell]) return cell;
    }
    const uint8_t *found = grid;
    for (int32_t skip = msi_random_below(random, vacant);; found++) {
        found = memchr(found, 0, (size_t)(grid + cells - found));
        if (skip-- == 0) return (int32_t)(found - grid);
    }
}

/* The shuffle is over the cells that are no holes. This turns ascending cells into their places. */
static void skip_holes(const ms_geometry *geometry, int32_t *cells, int count) {
    const uint8_t *blank = msi_blank_view(geometry);
    for (int32_t i = 0, at = 0, holes = 0; i < count; cells[i++] -= holes)
        for (; at < cells[i]; at++) holes += blank[at] == MS_VOID;
}

static void insert_holes(const ms_geometry *geometry, uint8_t *grid) {
    const uint8_t *blank = msi_blank_view(geometry);
    for (int32_t cell = geometry->rows * geometry->cols, place = geometry->playable;
         cell-- > place;)
        grid[cell] = blank[cell] == MS_VOID ? 0 : grid[--place];
}

static int protect(const ms_options *options, int32_t start, msi_random *random, uint8_t mark,
                   uint8_t *grid, const ms_host *host) {
    int32_t cells = msi_playable(msi_grid_of(options)), kept[9];
    int count = msi_protected_cells(options, start, kept), moving = 0;
    if (cells < msi_cell_count(options)) skip_holes(options->geometry, kept, count);
    for (int i = 0; i < count; i++) {
        moving += grid[kept[i]] != 0;
        grid[kept[i]] = mark; /* so that no mine moves here */
    }
    for (; moving > 0; moving--) {
        int32_t vacant = cells - count - options->mines + moving;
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
    if (!error) error = protect(options, start, random, mark, grid, host);
    if (options->geometry) insert_holes(options->geometry, grid);
    return error;
}

/* Here the cost is in the writes, so each swap makes one: the card is chosen if the drawn one was
 * already. The boards take turns, so that none has to wait for its own last write. */
void msi_place_drawn(const ms_options *options, const int32_t starts[MSI_DRAW_LANES],
                     msi_draws *draws, uint8_t *decks) {
    size_t cells = (size_t)msi_cell_count(options);
    size_t picks = (size_t)msi_picks(msi_cell_count(options), options->mines);
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
        memset(decks + lane * MSI_WINDOW, 0, cells);
    const uint16_t *drawn = draws->drawn;
    for (size_t card = cells - picks; card < cells; card++, drawn += MSI_DRAW_LANES) {
        size_t picked[MSI_DRAW_LANES];
        for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++) { /* a plain choice becomes a branch */
            size_t other = drawn[lane], taken = decks[lane * MSI_WINDOW + other] & 1;
            picked[lane] = MSI_MAX(other, card * taken);
        }
        for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
            decks[lane * MSI_WINDOW + picked[lane]] = MSI_DECK_MINE;
    }
    for (size_t lane = 0; picks != (size_t)options->mines && lane < MSI_DRAW_LANES; lane++)
        for (size_t cell = 0; cell < cells; cell++)
            decks[lane * MSI_WINDOW + cell] ^= MSI_DECK_MINE;
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
        if (starts[lane] != MSI_NO_CELL)
            protect(options, starts[lane], &draws->streams[lane], MSI_DECK_MINE,
                    decks + lane * MSI_WINDOW, NULL);
}
