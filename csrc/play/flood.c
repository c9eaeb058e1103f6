/* A word is turned into bits when the cascade first reaches it. The cascade then runs on bits
 * alone, and the view is written at the end, so an interrupted one leaves no trace. Words are taken
 * first in, first out: by then their neighbours have all contributed, and most are visited once. */
#include "flood.h"

#include "../base/bits.h"
#include "../base/host.h"

#include <stdlib.h>

enum { PATCHES_AHEAD = 8 };

/* All zero between floods. */
typedef struct {
    uint64_t hidden;
    uint64_t closed;    /* hidden zeros not yet reached */
    uint64_t spreading; /* reached zeros whose neighbours are still to be reached */
    uint64_t reached;   /* not 0 once the word is loaded */
} word_state;

struct ms_flood {
    uint32_t cells, cols, word_count;
    uint64_t row_starts; /* the first column, in a word that begins with it */
    word_state words[];  /* followed by the queue, one longer */
};

typedef struct {
    word_state *words;
    const uint8_t *board, *view;
    size_t cells, cols;
    uint32_t *queue, *queue_end, *tail; /* a ring of the words with spreading cells, each once */
    ms_patch *loaded;
} cascade;

ms_flood *ms_flood_new(int32_t rows, int32_t cols) {
    size_t words = (size_t)ms_word_count(rows * cols);
    ms_flood *flood =
        calloc(1, sizeof *flood + words * sizeof(word_state) + (words + 1) * sizeof(uint32_t));
    if (!flood) return NULL;
    flood->cells = (uint32_t)(rows * cols);
    flood->cols = (uint32_t)cols;
    flood->word_count = (uint32_t)words;
    for (int32_t bit = 0; bit < 64; bit += cols) flood->row_starts |= MS_BIT(bit);
    return flood;
}

/* The word may be off the board. */
MS_INLINE void reach(cascade *run, size_t word, uint64_t bits) {
    size_t first = word * 64;
    if (!bits || first >= run->cells) return;
    word_state *state = &run->words[word];
    if (!state->reached) {
        int32_t rest = (int32_t)(run->cells - first);
        state->hidden = ms_match(run->view + first, rest, MS_HIDDEN);
        state->closed = ms_match(run->board + first, rest, 0) & state->hidden;
        run->loaded++->word = (int32_t)word;
    }
    state->reached |= bits;
    if (!(bits &= state->closed)) return;
    if (!state->spreading) {
        *run->tail++ = (uint32_t)word;
        if (run->tail == run->queue_end) run->tail = run->queue;
    }
    state->closed ^= bits;
    state->spreading |= bits;
}

/* Reaches a pattern of 66 bits, `low` then `high`, from cell `first`, which may have wrapped. */
MS_INLINE void reach_span(cascade *run, size_t first, uint64_t low, uint64_t high) {
    unsigned shift = first % 64;
    reach(run, first / 64, low << shift);
    reach(run, (first + 64) / 64, low >> 1 >> (63 - shift) | high << shift);
    if (MS_RARELY(shift == 63)) reach(run, (first + 128) / 64, high >> 1);
}

/* Extends `bits` both ways along the runs of cells that can be entered from that side. */
MS_INLINE uint64_t fill_runs(uint64_t bits, uint64_t from_left, uint64_t from_right) {
    uint64_t entered = bits << 1 & from_left;
    bits |= entered | (((from_left + entered) ^ from_left) & from_left); /* the carry runs along */
    for (int step = 1; step < 64; step *= 2) {
        bits |= bits >> step & from_right;
        from_right &= from_right >> step;
    }
    return bits;
}

MS_INLINE void prefetch(const cascade *run, size_t cell) {
    if (cell >= run->cells) return;
    MS_PREFETCH(run->board + cell);
    MS_PREFETCH(run->view + cell);
    MS_PREFETCH(run->words + cell / 64);
}

MS_INLINE void spread(cascade *run, size_t word, uint64_t row_starts) {
    word_state *state = &run->words[word];
    size_t cols = run->cols, first = word * 64, col = (uint32_t)first % (uint32_t)cols;
    prefetch(run, first - 3 * cols);
    prefetch(run, first + 3 * cols);
    uint64_t last_column = cols - 1 - col < 64 ? row_starts << (cols - 1 - col) : 0;
    uint64_t first_column = last_column << 1 | (col == 0);
    uint64_t zeros =
        fill_runs(state->spreading, state->closed & ~first_column, state->closed & ~last_column);
    uint64_t has_left = zeros & ~first_column, has_right = zeros & ~last_column;
    state->reached |= has_left >> 1 | zeros | has_right << 1;
    state->closed &= ~zeros;
    state->spreading = 0;
    reach(run, word - 1, has_left << 63);
    reach(run, word + 1, has_right >> 63);
    uint64_t low = has_left | zeros << 1 | has_right << 2, high = zeros >> 63 | has_right >> 62;
    reach_span(run, first - 1 - cols, low, high);
    reach_span(run, first - 1 + cols, low, high);
}

int32_t ms_flood_open(ms_flood *flood, const uint8_t *board, uint8_t *view, const int32_t *zeros,
                      int count, ms_patch **patches, const ms_host *host) {
    uint32_t *queue = (uint32_t *)(flood->words + flood->word_count), *head = queue;
    cascade run = {flood->words,
                   board,
                   view,
                   flood->cells,
                   flood->cols,
                   queue,
                   queue + flood->word_count + 1,
                   queue,
                   *patches};
    for (int i = 0; i < count; i++) reach(&run, (size_t)zeros[i] / 64, MS_BIT(zeros[i]));
    bool stopped = false;
    for (int64_t unpolled = 0; head != run.tail && !stopped;) {
        size_t word = *head++;
        if (head == run.queue_end) head = queue;
        spread(&run, word, flood->row_starts);
        stopped = ms_interrupted_after(host, &unpolled, 64);
    }
    int32_t opened = 0;
    ms_patch *written = *patches;
    for (const ms_patch *loaded = written; loaded < run.loaded; loaded++) {
        if (run.loaded - loaded > PATCHES_AHEAD)
            prefetch(&run, (size_t)loaded[PATCHES_AHEAD].word * 64);
        int32_t word = loaded->word, first = word * 64;
        uint64_t bits = run.words[word].reached & run.words[word].hidden;
        run.words[word] = (word_state){0};
        if (!bits || stopped) continue;
        ms_blend(view + first, board + first, (int32_t)run.cells - first, bits);
        opened += ms_bit_count(bits);
        *written++ = (ms_patch){bits, word};
    }
    *patches = written;
    return stopped ? MS_ERROR_INTERRUPTED : opened;
}
