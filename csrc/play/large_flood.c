/* The flood on a large board: a scanline fill on bits, 64 cells at a time.
 *
 * The cells, in reading order, are cut into words of 64, and the words into blocks of 16. Neither
 * lines up with the rows. The flood keeps one set of cells, `widened`: the zeros that it has
 * reached, and the cells on their left and right. A cell opens if that set holds the cell itself,
 * or the one above or below it:
 *
 *     reached zeros       widened        cells to open
 *      . . . . . .      . . . . . .       . x x x x .
 *      . . 0 0 . .      . x x x x .       . x x x x .
 *      . . . . . .      . . . . . .       . x x x x .
 *
 * A visit to a block finds the new zeros among its cells to open, follows each along its row, and
 * adds them to the set. Then the blocks around are queued for a visit (block_queue.h).
 *
 * A word of the board is read only when the cascade gets to it, so a small cascade is cheap on any
 * board. The view is written only at the end, so an interrupted cascade leaves no trace. */
#include "../base/host.h"
#include "../base/vectors.h"
#include "block_queue.h"
#include "flood.h"

enum { BLOCK_WORDS = 16, BLOCK_CELLS = 64 * BLOCK_WORDS };
enum { MARGIN_WORDS = 2 * BLOCK_WORDS }; /* blank, for the rows above and below the board */
enum { BLOCKS_BEFORE_PREFETCHING = 32, PREFETCH_DISTANCE = 4 };

/* Stands for the board's number of cells in every block but the last. As a constant, it lets the
 * compiler drop the checks for the board's end. */
enum { FAR_FROM_END = -1 };

/* The bits of a block's state. */
enum {
    IN_USE = 1,  /* its words of `widened` have been cleared, and it is listed in `used` */
    VISITED = 2, /* its entries of `unreached` and `loaded` are valid too */
    QUEUED = 4
};

/* Between cascades, `states` and the margins of `widened` are zero. The other arrays hold rubbish,
 * and are cleared block by block as a cascade needs them. */
typedef struct {
    /* For each word: */
    uint64_t *widened;
    uint64_t *unreached; /* the hidden zeros not yet reached; all ones until the word is loaded */
    /* For each block: */
    uint32_t *loaded; /* a bit for each word that has been read from the board and the view */
    uint8_t *states;

    int32_t *used; /* the blocks that are IN_USE */
    int32_t used_count;
    msi_block_queue queue;

    const uint8_t *board, *view;
    int32_t cells, cols, blocks;
    uint64_t one_bit_per_row; /* bits 0, cols, 2 * cols, and so on */
} large_flood;

void *msi_large_flood_new(ms_grid grid) {
    size_t blocks = (msi_area(grid) + BLOCK_CELLS - 1) / BLOCK_CELLS;
    size_t words = blocks * BLOCK_WORDS;
    size_t queue_entries = msi_block_queue_entries(blocks);
    size_t bytes = sizeof(large_flood);
    bytes += (MARGIN_WORDS + words + MARGIN_WORDS) * sizeof(uint64_t); /* widened */
    bytes += words * sizeof(uint64_t);                                 /* unreached */
    bytes += blocks * (sizeof(uint32_t) + sizeof(int32_t));            /* loaded, used */
    bytes += queue_entries * sizeof(int32_t);
    bytes += blocks; /* states */
    large_flood *flood = malloc(bytes);
    if (!flood) return NULL;

    *flood =
        (large_flood){.cells = grid.rows * grid.cols, .cols = grid.cols, .blocks = (int32_t)blocks};
    flood->widened = (uint64_t *)(flood + 1) + MARGIN_WORDS;
    flood->unreached = flood->widened + words + MARGIN_WORDS;
    flood->loaded = (uint32_t *)(flood->unreached + words);
    flood->used = (int32_t *)(flood->loaded + blocks);
    int32_t *queue_memory = flood->used + blocks;
    flood->queue = msi_empty_block_queue(queue_memory, flood->blocks);
    flood->states = (uint8_t *)(queue_memory + queue_entries);

    memset(flood->states, 0, blocks);
    memset(flood->widened - MARGIN_WORDS, 0, MARGIN_WORDS * sizeof(uint64_t));
    memset(flood->widened + words, 0, MARGIN_WORDS * sizeof(uint64_t));
    for (int32_t bit = 0; bit < 64; bit += grid.cols) flood->one_bit_per_row |= MSI_BIT(bit);
    return flood;
}

/* Blocks `first` to `end` - 1. */
typedef struct {
    int32_t first, end;
} block_range;

/* The blocks that hold the neighbours of the cells in some words: their neighbours in the row above
 * (`row_offset` is -1), in their own row (0), or in the row below (1). */
MSI_INLINE block_range blocks_beside(const large_flood *flood, int32_t first_word,
                                     int32_t last_word, int row_offset) {
    int64_t offset = (int64_t)row_offset * flood->cols;
    int64_t first_cell = MSI_MAX((int64_t)first_word * 64 + offset - 1, 0);
    int64_t last_cell = MSI_MIN(((int64_t)last_word + 1) * 64 + offset, flood->cells - 1);
    if (last_cell < 0) return (block_range){0, 0};
    return (block_range){(int32_t)(first_cell / BLOCK_CELLS),
                         (int32_t)(last_cell / BLOCK_CELLS) + 1};
}

/* Asks early for a block's cells. Only a cascade that is already large is likely to need them. */
MSI_INLINE void prefetch_block(const large_flood *flood, int64_t block) {
    if (flood->used_count < BLOCKS_BEFORE_PREFETCHING) return;
    if (block < 0 || block >= flood->blocks) return;
    for (int cell = 0; cell < BLOCK_CELLS; cell += MSI_CACHE_LINE) {
        MSI_PREFETCH(flood->board + block * BLOCK_CELLS + cell);
        MSI_PREFETCH(flood->view + block * BLOCK_CELLS + cell);
    }
}

MSI_INLINE void use_block(large_flood *flood, int32_t block) {
    if (flood->states[block] & IN_USE) return;
    flood->states[block] |= IN_USE;
    flood->used[flood->used_count++] = block;
    uint64_t *widened = flood->widened + block * BLOCK_WORDS;
    for (int i = 0; i < BLOCK_WORDS; i++) widened[i] = 0;
}

/* Before a block's first visit, clears all the memory that a visit to it reads or writes. */
MSI_INLINE void prepare_block(large_flood *flood, int32_t block) {
    if (flood->states[block] & VISITED) return;
    int32_t first_word = block * BLOCK_WORDS;
    int32_t last_word = first_word + BLOCK_WORDS - 1;
    for (int row_offset = -1; row_offset <= 1; row_offset++) {
        block_range beside = blocks_beside(flood, first_word, last_word, row_offset);
        for (int32_t other = beside.first; other < beside.end; other++) use_block(flood, other);
    }
    int32_t blocks_in_two_rows = flood->cols / (BLOCK_CELLS / 2);
    int32_t distance = MSI_MAX(blocks_in_two_rows, PREFETCH_DISTANCE);
    prefetch_block(flood, block + flood->queue.direction * distance);

    flood->states[block] |= VISITED;
    flood->loaded[block] = 0;
    memset(flood->unreached + first_word, 0xff, BLOCK_WORDS * sizeof(uint64_t));
    /* Words past the board's end must never be loaded. */
    for (int32_t word = msi_word_count(flood->cells); word <= last_word; word++)
        flood->unreached[word] = 0;
}

MSI_INLINE void queue_block(large_flood *flood, int32_t block, bool is_ahead) {
    if (flood->states[block] & QUEUED) return;
    flood->states[block] |= QUEUED;
    msi_push_block(&flood->queue, block, is_ahead);
}

/* `changed` has a bit for each of the block's words that a visit may have changed. */
MSI_INLINE void queue_blocks_around(large_flood *flood, int32_t block, uint32_t changed) {
    int32_t first_word = block * BLOCK_WORDS + msi_lowest_bit(changed);
    int32_t last_word = block * BLOCK_WORDS + msi_highest_bit(changed);
    for (int row_offset = -1; row_offset <= 1; row_offset++) {
        block_range beside = blocks_beside(flood, first_word, last_word, row_offset);
        for (int32_t other = beside.first; other < beside.end; other++)
            queue_block(flood, other, msi_block_is_beyond(&flood->queue, other, block));
    }
}

/* Writes the block's cells to open, or only those among `wanted` if that is not NULL.
 *
 * The cells above a word lie `cols` bits earlier, so they straddle two words, which a funnel shift
 * joins. With 200 columns, that is 3 words and 8 bits earlier:
 *
 *     word 10 holds cells   640 ... 647   648 ... 703
 *     above them are        440 ... 447   448 ... 503
 *                           end of word 6, start of word 7
 */
MSI_INLINE void find_cells_to_open(const large_flood *flood, int32_t block,
                                   const uint64_t *MSI_RESTRICT wanted,
                                   uint64_t *MSI_RESTRICT to_open) {
    uint32_t cols = (uint32_t)flood->cols;
    int32_t row_words = (int32_t)(cols / 64);
    uint64_t row_bits = cols % 64;
    /* A shift by 64 - row_bits is undefined if row_bits is 0, so it is made as 1 and the rest. */
    uint64_t rest = 63 - row_bits;
    int32_t first_word = block * BLOCK_WORDS;
    int32_t words = flood->blocks * BLOCK_WORDS;
    /* A row that is off the board is read from the margin. */
    const uint64_t *above = flood->widened + MSI_MAX(first_word - row_words, -BLOCK_WORDS);
    const uint64_t *below = flood->widened + MSI_MIN(first_word + row_words, words);
    const uint64_t *own = flood->widened + first_word;
    MSI_VECTOR_LOOP
    for (int i = 0; i < BLOCK_WORDS; i++) {
        uint64_t from_above = (above[i] << row_bits) | ((above[i - 1] >> 1) >> rest);
        uint64_t from_below = (below[i] >> row_bits) | ((below[i + 1] << 1) << rest);
        uint64_t mask = wanted ? wanted[i] : UINT64_MAX;
        to_open[i] = (own[i] | from_above | from_below) & mask;
    }
}

/* Extends `seeds` both ways along their runs. `from_left` holds the cells that can be entered from
 * their left, and `from_right` likewise. Bit 0 is drawn on the left, as on the board:
 *
 *     can be entered   . x x x x x . x x
 *     seeds            . . . x . . . . .
 *     rightwards       . . . x x x . . .     carry propagation: one addition
 *     leftwards        . x x x x x . . .     Kogge-Stone fill: by 1, 2, 4, ... 32 cells
 */
MSI_INLINE uint64_t fill_runs(uint64_t seeds, uint64_t from_left, uint64_t from_right) {
    uint64_t entered = (seeds << 1) & from_left;
    uint64_t flipped_by_carry = (from_left + entered) ^ from_left;
    uint64_t filled = seeds | entered | (flipped_by_carry & from_left);
    for (int distance = 1; distance < 64; distance *= 2) {
        filled |= (filled >> distance) & from_right;
        from_right &= from_right >> distance;
    }
    return filled;
}

/* Reaches the zeros among a word's cells to open, and those joined to them along their rows. */
MSI_INLINE void reach_zeros(const large_flood *flood, int32_t word, uint64_t to_open) {
    /* A row may end anywhere in the word, and nothing may cross from there to the next row. */
    uint32_t cols = (uint32_t)flood->cols;
    uint32_t col_of_bit_0 = ((uint32_t)word * 64) % cols;
    uint32_t first_row_end = cols - 1 - col_of_bit_0;
    uint64_t last_column = first_row_end < 64 ? flood->one_bit_per_row << first_row_end : 0;
    uint64_t first_column = (last_column << 1) | (col_of_bit_0 == 0);

    uint64_t unreached = flood->unreached[word];
    uint64_t zeros =
        fill_runs(to_open & unreached, unreached & ~first_column, unreached & ~last_column);
    flood->unreached[word] = unreached & ~zeros;

    uint64_t has_left = zeros & ~first_column;
    uint64_t has_right = zeros & ~last_column;
    flood->widened[word - 1] |= has_left << 63;
    flood->widened[word] |= (has_left >> 1) | zeros | (has_right << 1);
    flood->widened[word + 1] |= has_right >> 63;
}

/* Here and below, `cells` is the board's number of cells, or FAR_FROM_END. */
MSI_INLINE int32_t cells_left_from(int32_t start, int32_t cells) {
    return cells == FAR_FROM_END ? 64 : cells - start;
}

MSI_INLINE void load_word(msi_tier tier, const large_flood *flood, int32_t word, int32_t cells) {
    int32_t start = word * 64;
    int32_t cells_left = cells_left_from(start, cells);
    uint64_t zeros = msi_match_on(tier, flood->board + start, cells_left, 0);
    uint64_t hidden = msi_match_on(tier, flood->view + start, cells_left, MS_HIDDEN);
    flood->unreached[word] = zeros & hidden;
}

/* Reaches every zero that it can within the block. Returns a bit for each word that it tried. */
MSI_INLINE uint32_t visit_block(msi_tier tier, const large_flood *flood, int32_t block,
                                int32_t cells) {
    int32_t first_word = block * BLOCK_WORDS;
    uint32_t loaded = flood->loaded[block];
    uint32_t changed = 0;
    for (;;) {
        uint64_t to_open[BLOCK_WORDS];
        find_cells_to_open(flood, block, flood->unreached + first_word, to_open);
        uint32_t active = msi_nonzero_words(tier, to_open, BLOCK_WORDS);
        if (!active) break;
        changed |= active;
        for (uint32_t rest = active & ~loaded; rest; rest &= rest - 1)
            load_word(tier, flood, first_word + msi_lowest_bit(rest), cells);
        loaded |= active;
        for (uint32_t rest = active; rest; rest &= rest - 1) {
            int i = msi_lowest_bit(rest);
            reach_zeros(flood, first_word + i, to_open[i]);
        }
    }
    flood->loaded[block] = loaded;
    return changed;
}

/* Opens the block's cells in the view, and returns how many. They all lie in loaded words. */
MSI_INLINE int32_t open_block(msi_tier tier, const large_flood *flood, int32_t block, int32_t cells,
                              msi_cascade *cascade) {
    uint8_t *view = cascade->view;
    msi_patch *patches = cascade->patches;
    uint64_t to_open[BLOCK_WORDS];
    find_cells_to_open(flood, block, NULL, to_open);
    int32_t opened = 0;
    for (uint32_t rest = flood->loaded[block]; rest; rest &= rest - 1) {
        int i = msi_lowest_bit(rest);
        int32_t word = block * BLOCK_WORDS + i;
        int32_t start = word * 64;
        int32_t cells_left = cells_left_from(start, cells);
        uint64_t bits = to_open[i] & msi_match_on(tier, view + start, cells_left, MS_HIDDEN);
        msi_blend_on(tier, view + start, flood->board + start, cells_left, bits);
        opened += msi_bit_count(bits);
        if (bits && patches) *patches++ = (msi_patch){bits, word};
    }
    cascade->patches = patches;
    return opened;
}

MSI_INLINE bool is_last_block(const large_flood *flood, int32_t block) {
    return block + 1 >= flood->blocks;
}

/* Returns false if the host interrupts it. */
MSI_INLINE bool visit_queued_blocks(msi_tier tier, large_flood *flood, const ms_host *host) {
    int64_t unpolled = 0;
    for (;;) {
        int32_t block = msi_pop_block(&flood->queue);
        if (block == MSI_NO_BLOCK) return true;
        prepare_block(flood, block);
        uint32_t changed = is_last_block(flood, block)
                               ? visit_block(tier, flood, block, flood->cells)
                               : visit_block(tier, flood, block, FAR_FROM_END);
        if (changed) queue_blocks_around(flood, block, changed);
        /* Only now, so that the block does not queue itself. */
        flood->states[block] &= (uint8_t)~QUEUED;
        if (msi_interrupted_after(host, &unpolled, BLOCK_CELLS)) return false;
    }
}

MSI_INLINE int32_t flood_large_on(msi_tier tier, const large_flood *idle, msi_cascade *cascade) {
    large_flood copy = *idle; /* so that the next cascade starts with empty lists too */
    large_flood *flood = &copy;
    flood->board = cascade->board;
    flood->view = cascade->view;
    for (int i = 0; i < cascade->zero_count; i++) {
        int32_t zero = cascade->zeros[i];
        prepare_block(flood, zero / BLOCK_CELLS);
        flood->widened[zero / 64] |= MSI_BIT(zero);
        queue_block(flood, zero / BLOCK_CELLS, true);
    }

    bool finished = visit_queued_blocks(tier, flood, cascade->host);

    int32_t opened = 0;
    for (int32_t i = 0; i < flood->used_count; i++) {
        if (i + PREFETCH_DISTANCE < flood->used_count)
            prefetch_block(flood, flood->used[i + PREFETCH_DISTANCE]);
        int32_t block = flood->used[i];
        if (finished && (flood->states[block] & VISITED)) {
            opened += is_last_block(flood, block)
                          ? open_block(tier, flood, block, flood->cells, cascade)
                          : open_block(tier, flood, block, FAR_FROM_END, cascade);
        }
        flood->states[block] = 0;
    }
    return finished ? opened : MS_ERROR_INTERRUPTED;
}

MSI_KERNEL(int32_t, flood_large, (const large_flood *idle, msi_cascade *cascade), (idle, cascade))

int32_t msi_large_flood_open(const msi_flood *flood, msi_cascade *cascade) {
    return flood_large(flood->memory, cascade);
}
