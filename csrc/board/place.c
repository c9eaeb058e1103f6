#include "place.h"

#include "../base/bits.h"
#include "../base/host.h"

#include <stdlib.h>

/* A forward Fisher-Yates shuffle of a deck whose last cards are the chosen ones: each of those in
 * turn swaps with a card drawn from itself and all before it. The earlier steps would only swap
 * blanks, so they are skipped. */

enum {
    MOST_CELLS_AS_BYTES = 1 << 21, /* past this, a byte for each card misses the cache too often */
    DRAWS_AHEAD = 64
};

MS_INLINE void swap_in(uint8_t *deck, uint8_t *card, uint32_t drawn, uint8_t chosen) {
    *card = deck[drawn];
    deck[drawn] = chosen;
}

static void shuffle_bytes(uint8_t *deck, uint32_t card, uint32_t end, uint8_t chosen,
                          ms_random *stream) {
    ms_random random = *stream; /* a local copy stays in registers */
    for (uint32_t drawn[2]; card + 1 < end; card += 2) {
        ms_random_pair(&random, card + 1, card + 2, drawn);
        swap_in(deck, deck + card, drawn[0], chosen);
        swap_in(deck, deck + card + 1, drawn[1], chosen);
    }
    if (card < end)
        swap_in(deck, deck + card, (uint32_t)ms_random_below(&random, (int32_t)end), chosen);
    *stream = random;
}

/* Up to DRAWS_AHEAD steps. Drawing first lets their cache misses overlap. */
static void shuffle_bits(uint64_t *deck, uint32_t card, uint32_t end, ms_random *stream) {
    ms_random random = *stream;
    uint32_t drawn[DRAWS_AHEAD], count = MS_MIN(end - card, DRAWS_AHEAD);
    for (uint32_t i = 0; i < count; i += 2) {
        ms_random_pair(&random, card + i + 1, i + 1 < count ? card + i + 2 : 1, drawn + i);
        MS_PREFETCH(deck + drawn[i] / 64);
        MS_PREFETCH(deck + drawn[i + 1] / 64);
    }
    *stream = random;
    uint64_t bit = MS_BIT(card);
    for (uint32_t i = 0; i < count; i++, bit = bit << 1 | bit >> 63) {
        uint64_t before = deck[drawn[i] / 64], after = before | MS_BIT(drawn[i]);
        deck[drawn[i] / 64] = after;
        deck[(card + i) / 64] |= before == after ? bit : 0;
    }
}

static int shuffle_large(int32_t cells, int32_t picks, ms_random *random, uint8_t chosen,
                         uint8_t blank, uint8_t *grid, const ms_host *host) {
    uint64_t *words = calloc((size_t)ms_word_count(cells), sizeof *words);
    if (!words) return MS_ERROR_MEMORY;
    bool stopped = false;
    int64_t unpolled = 0;
    for (int32_t card = cells - picks; card < cells && !stopped; card += DRAWS_AHEAD) {
        shuffle_bits(words, (uint32_t)card, (uint32_t)cells, random);
        stopped = ms_interrupted_after(host, &unpolled, DRAWS_AHEAD);
    }
    uint64_t unpacked[256]; /* the eight cells of each byte of bits */
    unpacked[0] = blank * MS_EACH_BYTE;
    for (int bits = 1; bits < 256; bits++)
        unpacked[bits] = unpacked[bits / 2] << 8 | (bits % 2 ? chosen : blank);
    const uint8_t *packed = (const uint8_t *)words;
    size_t whole = (size_t)cells / 8;
    for (size_t first = 0; first < whole && !stopped; first += MS_CELLS_PER_POLL) {
        size_t end = MS_MIN(whole, first + MS_CELLS_PER_POLL);
        for (size_t i = first; i < end; i++) memcpy(grid + 8 * i, &unpacked[packed[i]], 8);
        stopped = ms_interrupted(host);
    }
    if (cells % 8) memcpy(grid + 8 * whole, &unpacked[packed[whole]], (size_t)cells % 8);
    free(words);
    return stopped ? MS_ERROR_INTERRUPTED : MS_OK;
}

int ms_shuffle(int32_t cells, int32_t mines, ms_random *random, uint8_t mark, uint8_t *grid,
               const ms_host *host) {
    int32_t picks = ms_picks(cells, mines);
    uint8_t chosen = picks == mines ? mark : 0, blank = chosen ^ mark;
    if (cells > MOST_CELLS_AS_BYTES)
        return shuffle_large(cells, picks, random, chosen, blank, grid, host);
    memset(grid, blank, (size_t)cells);
    shuffle_bytes(grid, (uint32_t)(cells - picks), (uint32_t)cells, chosen, random);
    return MS_OK;
}

/* An evenly drawn one of the `vacant` zeros. Trial and error is quick unless they are scarce. */
static int32_t draw_vacant(const uint8_t *grid, int32_t cells, int32_t vacant, ms_random *random) {
    while (vacant > cells / 16) {
        int32_t cell = ms_random_below(random, cells);
        if (!grid[cell]) return cell;
    }
    const uint8_t *found = grid;
    for (int32_t skip = ms_random_below(random, vacant);; found++) {
        found = memchr(found, 0, (size_t)(grid + cells - found));
        if (skip-- == 0) return (int32_t)(found - grid);
    }
}

static int protect(const ms_options *options, int32_t start, ms_random *random, uint8_t mark,
                   uint8_t *grid, const ms_host *host) {
    int32_t cells = ms_cell_count(options), kept[9];
    int count = ms_protected_cells(options, start, kept), moving = 0;
    for (int i = 0; i < count; i++) {
        moving += grid[kept[i]] != 0;
        grid[kept[i]] = mark; /* so that no mine moves here */
    }
    for (; moving > 0; moving--) {
        int32_t vacant = cells - count - options->mines + moving;
        grid[draw_vacant(grid, cells, vacant, random)] = mark;
        if (cells > MS_CELLS_PER_POLL && ms_interrupted(host)) return MS_ERROR_INTERRUPTED;
    }
    for (int i = 0; i < count; i++) grid[kept[i]] = 0;
    return MS_OK;
}

int ms_place(const ms_options *options, int32_t start, ms_random *random, uint8_t mark,
             uint8_t *grid, const ms_host *host) {
    int error = ms_shuffle(ms_cell_count(options), options->mines, random, mark, grid, host);
    return error ? error : protect(options, start, random, mark, grid, host);
}

/* The boards take turns, so that none has to wait for its own last write. */
void ms_place_drawn(const ms_options *options, const int32_t starts[MS_DRAW_LANES], ms_draws *draws,
                    uint8_t mark, uint8_t *const grids[MS_DRAW_LANES]) {
    size_t cells = (size_t)ms_cell_count(options);
    size_t picks = (size_t)ms_picks(ms_cell_count(options), options->mines);
    uint8_t chosen = picks == (size_t)options->mines ? mark : 0, *decks[MS_DRAW_LANES];
    for (int lane = 0; lane < MS_DRAW_LANES; lane++)
        decks[lane] = memset(grids[lane], chosen ^ mark, cells);
    const uint32_t *drawn = draws->drawn;
    for (size_t card = cells - picks; card < cells; card++)
        for (int lane = 0; lane < MS_DRAW_LANES; lane++)
            swap_in(decks[lane], decks[lane] + card, *drawn++, chosen);
    for (int lane = 0; lane < MS_DRAW_LANES; lane++)
        if (starts[lane] != MS_NO_CELL)
            protect(options, starts[lane], &draws->streams[lane], mark, decks[lane], NULL);
}
