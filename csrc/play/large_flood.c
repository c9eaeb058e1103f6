/* The cascade on a large board. It runs on words of bits alone, each read when it is first reached,
 * and the view is written at the end, so an interrupted one leaves no trace.
 *
 * A visit to a block of words opens all that the rows above and below reach in it, and then queues
 * the blocks that this touches. The queue is taken in sweeps, down the board and up again, so that
 * most words hear from all their neighbours before they are visited. */
#include "../base/host.h"
#include "../base/vectors.h"
#include "flood.h"

#include <stdlib.h>

enum { BLOCK = 16, MARGIN = 2 * BLOCK }; /* in words */
enum { LONG_WAY = 32, BLOCKS_AHEAD = 4 };
enum { WHOLE = -1 }; /* for the board's cells, in a block that has no need to look for their end */
enum { UNTOUCHED, TOUCHED, VISITED, QUEUED = 4 };

/* Of the memory, only `states` and the margins of `near` have to be zero between cascades. */
typedef struct {
    uint64_t *near;   /* for each word: the zeros reached, and the cells on their left and right */
    uint64_t *closed; /* the hidden zeros not yet reached; all ones until the word is read */
    uint32_t *read;   /* for each block: a bit for each word that has been read */
    int32_t *touched, *behind, *coming, *ahead; /* lists of blocks; the last is a ring */
    uint8_t *states;

    const uint8_t *board, *view;
    int32_t cells, cols, blocks;
    uint64_t row_starts; /* the first column, in a word that begins with it */
    int32_t touched_count, behind_count, coming_count, ahead_first, ahead_end, direction;
} sweeper;

void *msi_large_flood_new(ms_grid grid) {
    size_t blocks = (msi_area(grid) - 1) / (64 * BLOCK) + 1, words = blocks * BLOCK;
    sweeper *run = malloc(sizeof *run + 2 * (words + MARGIN) * sizeof(uint64_t) +
                          (5 * blocks + 1) * sizeof(int32_t) + blocks);
    if (!run) return NULL;
    *run = (sweeper){.cells = grid.rows * grid.cols, .cols = grid.cols, .blocks = (int32_t)blocks};
    run->near = (uint64_t *)(run + 1) + MARGIN;
    run->closed = run->near + words + MARGIN;
    run->read = (uint32_t *)(run->closed + words);
    run->touched = (int32_t *)(run->read + blocks);
    run->behind = run->touched + blocks;
    run->coming = run->behind + blocks;
    run->ahead = run->coming + blocks;
    run->states = memset(run->ahead + blocks + 1, UNTOUCHED, blocks);
    memset(run->near - MARGIN, 0, MARGIN * sizeof(uint64_t));
    memset(run->near + words, 0, MARGIN * sizeof(uint64_t));
    for (int32_t bit = 0; bit < 64; bit += grid.cols) run->row_starts |= MSI_BIT(bit);
    return run;
}

/* Runs the next statement for each block with a cell next to one in the words `low` to `high`. */
#define EACH_BLOCK_AROUND(run, block, low, high)                                                   \
    for (int64_t rows_away = -1; rows_away <= 1; rows_away++)                                      \
        for (int64_t from = (int64_t)(low) * 64 - 1 + rows_away * (run)->cols,                     \
                     to = MSI_MIN((int64_t)(high) * 64 + 64 + rows_away * (run)->cols,             \
                                  (run)->cells - 1),                                               \
                     block = MSI_MAX(from, 0) / (64 * BLOCK);                                      \
             block * 64 * BLOCK <= to; block++)

/* Asks early for a block's cells. Only a cascade that has come a long way is likely to need them.
 */
MSI_INLINE void prefetch(const sweeper *run, int64_t block) {
    if (run->touched_count < LONG_WAY || block < 0 || block >= run->blocks) return;
    for (int i = 0; i < BLOCK; i++) {
        MSI_PREFETCH(run->board + (block * BLOCK + i) * 64);
        MSI_PREFETCH(run->view + (block * BLOCK + i) * 64);
    }
}

/* Before a block's first visit, blanks it and every word of `near` that it will read or write. */
MSI_INLINE void prepare(sweeper *run, int32_t block) {
    int32_t first = block * BLOCK;
    EACH_BLOCK_AROUND (run, other, first, first + BLOCK - 1) {
        if (run->states[other] & (TOUCHED | VISITED)) continue;
        run->states[other] |= TOUCHED;
        run->touched[run->touched_count++] = (int32_t)other;
        for (int i = 0; i < BLOCK; i++) run->near[other * BLOCK + i] = 0;
    }
    int32_t blocks_in_two_rows = run->cols / (64 * BLOCK / 2);
    prefetch(run, block + run->direction * MSI_MAX(blocks_in_two_rows, BLOCKS_AHEAD));
    run->states[block] |= VISITED;
    run->read[block] = 0;
    memset(run->closed + first, 0xff, BLOCK * sizeof(uint64_t));
    for (int32_t word = msi_word_count(run->cells); word < first + BLOCK; word++)
        run->closed[word] = 0;
}

MSI_INLINE void queue(sweeper *run, int32_t block, bool ahead) {
    if (run->states[block] & QUEUED) return;
    run->states[block] |= QUEUED;
    if (!ahead) {
        run->behind[run->behind_count++] = block;
        return;
    }
    run->ahead[run->ahead_end] = block;
    run->ahead_end = run->ahead_end == run->blocks ? 0 : run->ahead_end + 1;
}

/* Merges the blocks that this sweep queued ahead with those that the last one left behind. */
MSI_INLINE int32_t next_block(sweeper *run) {
    bool any_ahead = run->ahead_first != run->ahead_end;
    if (!any_ahead && !run->coming_count) {
        if (!run->behind_count) return -1;
        int32_t *empty = run->coming;
        run->coming = run->behind, run->coming_count = run->behind_count;
        run->behind = empty, run->behind_count = 0;
        run->direction = -run->direction;
    }
    if (!any_ahead ||
        (run->coming_count &&
         (run->coming[run->coming_count - 1] - run->ahead[run->ahead_first]) * run->direction < 0))
        return run->coming[--run->coming_count];
    int32_t block = run->ahead[run->ahead_first];
    run->ahead_first = run->ahead_first == run->blocks ? 0 : run->ahead_first + 1;
    return block;
}

/* Writes those of the block's cells, among `wanted`, that are beside a reached zero. */
MSI_INLINE void gather(const sweeper *run, int32_t first, const uint64_t *MSI_RESTRICT wanted,
                       uint64_t *MSI_RESTRICT reached) {
    uint32_t cols = (uint32_t)run->cols;
    int32_t lag = (int32_t)(cols / 64), words = run->blocks * BLOCK;
    uint64_t shift = cols % 64, rest = 63 - shift;
    const uint64_t *own = run->near + first;
    const uint64_t *above = run->near + MSI_MAX(first - lag, -BLOCK),
                   *below = run->near + MSI_MIN(first + lag, words);
    MSI_VECTOR_LOOP
    for (int i = 0; i < BLOCK; i++)
        reached[i] = (own[i] | above[i] << shift | above[i - 1] >> 1 >> rest | below[i] >> shift |
                      below[i + 1] << 1 << rest) &
                     (wanted ? wanted[i] : UINT64_MAX);
}

/* Extends `bits` both ways along the runs of cells that can be entered from that side. */
MSI_INLINE uint64_t fill_runs(uint64_t bits, uint64_t from_left, uint64_t from_right) {
    uint64_t entered = bits << 1 & from_left;
    bits |= entered | (((from_left + entered) ^ from_left) & from_left); /* the carry runs along */
    for (int step = 1; step < 64; step *= 2) {
        bits |= bits >> step & from_right;
        from_right &= from_right >> step;
    }
    return bits;
}

MSI_INLINE void spread(const sweeper *run, int32_t word, uint64_t reached) {
    uint32_t cols = (uint32_t)run->cols, col = (uint32_t)word * 64 % cols;
    uint64_t last_column = cols - 1 - col < 64 ? run->row_starts << (cols - 1 - col) : 0;
    uint64_t first_column = last_column << 1 | (col == 0), closed = run->closed[word];
    uint64_t zeros = fill_runs(reached & closed, closed & ~first_column, closed & ~last_column);
    uint64_t has_left = zeros & ~first_column, has_right = zeros & ~last_column;
    run->closed[word] = closed & ~zeros;
    run->near[word - 1] |= has_left << 63;
    run->near[word] |= has_left >> 1 | zeros | has_right << 1;
    run->near[word + 1] |= has_right >> 63;
}

/* Returns a bit for each word that it worked on. */
MSI_INLINE uint32_t visit(msi_tier tier, const sweeper *run, int32_t block, int32_t cells) {
    int32_t first = block * BLOCK;
    uint32_t changed = 0, read = run->read[block];
    for (;;) {
        uint64_t reached[BLOCK];
        gather(run, first, run->closed + first, reached);
        uint32_t waiting = msi_nonzero_words(tier, reached, BLOCK);
        if (!waiting) break;
        changed |= waiting;
        for (uint32_t rest = waiting & ~read; rest; rest &= rest - 1) {
            int32_t word = first + msi_lowest_bit(rest), cell = word * 64,
                    count = cells == WHOLE ? 64 : cells - cell;
            run->closed[word] = msi_match_on(tier, run->board + cell, count, 0) &
                                msi_match_on(tier, run->view + cell, count, MS_HIDDEN);
        }
        for (read |= waiting; waiting; waiting &= waiting - 1)
            spread(run, first + msi_lowest_bit(waiting), reached[msi_lowest_bit(waiting)]);
    }
    run->read[block] = read;
    return changed;
}

MSI_INLINE int32_t write_block(msi_tier tier, const sweeper *run, int32_t block, int32_t cells,
                               msi_cascade *cascade) {
    uint64_t reached[BLOCK];
    uint8_t *view = cascade->view;
    msi_patch *patches = cascade->patches;
    gather(run, block * BLOCK, NULL, reached);
    int32_t opened = 0;
    for (uint32_t rest = run->read[block]; rest; rest &= rest - 1) {
        int32_t word = block * BLOCK + msi_lowest_bit(rest), cell = word * 64,
                count = cells == WHOLE ? 64 : cells - cell;
        uint64_t bits =
            reached[msi_lowest_bit(rest)] & msi_match_on(tier, run->view + cell, count, MS_HIDDEN);
        msi_blend_on(tier, view + cell, run->board + cell, count, bits);
        opened += msi_bit_count(bits);
        if (bits && patches) *patches++ = (msi_patch){bits, word};
    }
    cascade->patches = patches;
    return opened;
}

MSI_INLINE int32_t sweep_on(msi_tier tier, const sweeper *blank, msi_cascade *cascade) {
    sweeper local = *blank, *run = &local;
    run->board = cascade->board, run->view = cascade->view, run->direction = 1;
    for (int i = 0; i < cascade->zero_count; i++) {
        int32_t word = cascade->zeros[i] / 64;
        if (!(run->states[word / BLOCK] & VISITED)) prepare(run, word / BLOCK);
        run->near[word] |= MSI_BIT(cascade->zeros[i]);
        queue(run, word / BLOCK, true);
    }
    bool stopped = false;
    int64_t unpolled = 0;
    for (int32_t block; !stopped && (block = next_block(run)) >= 0;) {
        if (!(run->states[block] & VISITED)) prepare(run, block);
        uint32_t changed = block + 1 < run->blocks ? visit(tier, run, block, WHOLE)
                                                   : visit(tier, run, block, run->cells);
        if (changed) {
            int32_t low = block * BLOCK + msi_lowest_bit(changed),
                    high = block * BLOCK + msi_highest_bit(changed);
            EACH_BLOCK_AROUND (run, other, low, high)
                queue(run, (int32_t)other, (other - block) * run->direction > 0);
        }
        run->states[block] &= (uint8_t)~QUEUED;
        stopped = msi_interrupted_after(cascade->host, &unpolled, 64 * BLOCK);
    }
    int32_t opened = 0;
    for (int32_t i = 0; i < run->touched_count; i++) {
        int32_t block = run->touched[i];
        if (i + BLOCKS_AHEAD < run->touched_count) prefetch(run, run->touched[i + BLOCKS_AHEAD]);
        if (run->states[block] & VISITED && !stopped)
            opened += block + 1 < run->blocks ? write_block(tier, run, block, WHOLE, cascade)
                                              : write_block(tier, run, block, run->cells, cascade);
        run->states[block] = UNTOUCHED;
    }
    return stopped ? MS_ERROR_INTERRUPTED : opened;
}

MSI_KERNEL(int32_t, sweep, (const sweeper *blank, msi_cascade *cascade), (blank, cascade))

int32_t msi_large_flood_open(const msi_flood *flood, msi_cascade *cascade) {
    return sweep(flood->memory, cascade);
}
