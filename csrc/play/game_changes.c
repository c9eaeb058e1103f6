/* What the last call changed: the cells in ascending order, and a move's cells in waves. */
#include "../base/random.h"
#include "game_state.h"

#include <stdlib.h>

/* ---- In ascending order ----
 *
 * A move writes its patches in any order, and several may share a word. They are sorted only when a
 * host asks, so that moves do not pay for it. */

/* Among so few patches, looking for the lowest again and again is quicker than sorting. */
enum { FEW_PATCHES = 16 };

typedef struct {
    const msi_patch *patches;
    size_t count;
    msi_patch *sorted; /* a copy; NULL if they are few, or if there is no memory for one */
    size_t next;       /* in `sorted` */
    int32_t last_word; /* of the patch that was read last */
} patch_reader;

static int compare_words(const void *first, const void *second) {
    return ((const msi_patch *)first)->word - ((const msi_patch *)second)->word;
}

/* The caller frees `sorted`. */
static patch_reader read_patches(const msi_history *history) {
    patch_reader reader = {.patches = history->patches + history->changed_first,
                           .count = history->changed_end - history->changed_first,
                           .last_word = -1};
    if (reader.count > FEW_PATCHES) reader.sorted = malloc(reader.count * sizeof(msi_patch));
    if (reader.sorted) {
        memcpy(reader.sorted, reader.patches, reader.count * sizeof(msi_patch));
        qsort(reader.sorted, reader.count, sizeof(msi_patch), compare_words);
    }
    return reader;
}

/* All the changed cells of the next word. There must be one. */
static msi_patch next_patch(patch_reader *reader) {
    msi_patch lowest = {0, INT32_MAX};
    if (reader->sorted) {
        lowest.word = reader->sorted[reader->next].word;
        while (reader->next < reader->count && reader->sorted[reader->next].word == lowest.word)
            lowest.bits |= reader->sorted[reader->next++].bits;
        return lowest;
    }
    for (size_t i = 0; i < reader->count; i++) {
        msi_patch patch = reader->patches[i];
        if (patch.word > reader->last_word && patch.word < lowest.word) lowest = patch;
        if (patch.word == lowest.word) lowest.bits |= patch.bits;
    }
    reader->last_word = lowest.word;
    return lowest;
}

static size_t count_changed(const msi_history *history) {
    size_t count = 0;
    for (size_t i = history->changed_first; i < history->changed_end; i++)
        count += (size_t)msi_bit_count(history->patches[i].bits);
    return count;
}

size_t ms_game_changed(const ms_game *game, ms_cell *cells, size_t capacity) {
    size_t count = count_changed(&game->history);
    size_t wanted = MSI_MIN(count, capacity);
    if (wanted == 0) return count;
    ms_grid grid = msi_grid_of(&game->field.options);
    patch_reader reader = read_patches(&game->history);
    for (size_t written = 0; written < wanted;) {
        msi_patch patch = next_patch(&reader);
        for (uint64_t rest = patch.bits; rest && written < wanted; rest &= rest - 1)
            cells[written++] = msi_cell_at(grid, msi_patch_start(patch) + msi_lowest_bit(rest));
    }
    free(reader.sorted);
    return count;
}

/* ---- In waves ----
 *
 * A breadth-first search through the changed cells gives each its wave. A counting sort by wave
 * then keeps the cells of each in ascending order. A cell's rank is its place among the changed
 * cells. A hash table of their words finds it, so nothing here grows with the board. */

enum { NO_WAVE = -1 };

typedef struct {
    uint64_t bits; /* 0 in a free entry */
    int32_t word;
    int32_t first_rank;
} ranked_word;

typedef struct {
    int32_t count;
    int32_t *cells, *waves; /* by rank */
    int32_t *queue;         /* the ranks that have a wave, in the order that they got it */
    int32_t queued;
    int32_t *places; /* by wave: where its next cell goes */
    ranked_word *table;
    int table_bits; /* it has 2**table_bits entries */
} wave_search;

/* Returns false if memory runs out. Otherwise the caller frees `table` and `cells`. */
static bool allocate_search(wave_search *search, const msi_history *history) {
    size_t count = (size_t)search->count;
    size_t words = history->changed_end - history->changed_first;
    search->table_bits = 1;
    while (((size_t)1 << search->table_bits) < 2 * words) search->table_bits++;
    search->table = calloc((size_t)1 << search->table_bits, sizeof *search->table);
    search->cells = calloc(count, 4 * sizeof(int32_t));
    if (!search->table || !search->cells) {
        free(search->table);
        free(search->cells);
        return false;
    }
    search->waves = search->cells + count;
    search->queue = search->waves + count;
    search->places = search->queue + count;
    return true;
}

/* The word's entry, or the free one where it belongs. */
MSI_INLINE ranked_word *entry_of(const wave_search *search, int32_t word) {
    size_t size = (size_t)1 << search->table_bits;
    size_t at = (size_t)(((uint64_t)word * MSI_GOLDEN) >> (64 - search->table_bits));
    while (search->table[at].bits && search->table[at].word != word) at = (at + 1) & (size - 1);
    return &search->table[at];
}

static void rank_cells(wave_search *search, const msi_history *history) {
    patch_reader reader = read_patches(history);
    for (int32_t rank = 0; rank < search->count;) {
        msi_patch patch = next_patch(&reader);
        *entry_of(search, patch.word) = (ranked_word){patch.bits, patch.word, rank};
        for (uint64_t rest = patch.bits; rest; rest &= rest - 1, rank++) {
            search->cells[rank] = msi_patch_start(patch) + msi_lowest_bit(rest);
            search->waves[rank] = NO_WAVE;
        }
    }
    free(reader.sorted);
}

/* Gives the cell this wave, if it has changed and has none yet. */
MSI_INLINE void reach(wave_search *search, int32_t cell, int32_t wave) {
    msi_patch alone = msi_patch_of_cell(cell);
    const ranked_word *entry = entry_of(search, alone.word);
    if (!(entry->bits & alone.bits)) return;
    int32_t rank = entry->first_rank + msi_bit_count(entry->bits & (alone.bits - 1));
    if (search->waves[rank] != NO_WAVE) return;
    search->waves[rank] = wave;
    search->queue[search->queued++] = rank;
}

static void reach_around(wave_search *search, ms_grid grid, int32_t cell, int32_t wave) {
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(grid, cell, around);
    for (int i = 0; i < count; i++) reach(search, around[i], wave);
}

static void find_waves(wave_search *search, const msi_field *field, msi_record move) {
    ms_grid grid = msi_grid_of(&field->options);
    if (move.kind == MS_MOVE_CHORD)
        reach_around(search, grid, move.cell, 0);
    else
        reach(search, move.cell, 0);
    if (field->options.rule == MS_RULE_LOCAL) {
        for (int32_t rank = 0; rank < search->count; rank++) reach(search, search->cells[rank], 1);
        return;
    }
    for (int32_t next = 0; next < search->queued; next++) {
        int32_t rank = search->queue[next];
        int32_t cell = search->cells[rank];
        if (field->view[cell] == 0) reach_around(search, grid, cell, search->waves[rank] + 1);
    }
}

static ms_change change_of(const msi_field *field, int32_t cell, int32_t wave) {
    ms_cell at = msi_cell_at(msi_grid_of(&field->options), cell);
    return (ms_change){at.row, at.col, field->view[cell], wave};
}

static void write_waves(wave_search *search, const msi_field *field, ms_change *changes,
                        size_t capacity) {
    /* The queue is in the order of the waves, so each starts where its first cell is in it. */
    for (int32_t place = search->count - 1; place >= 0; place--)
        search->places[search->waves[search->queue[place]]] = place;
    for (int32_t rank = 0; rank < search->count; rank++) {
        int32_t wave = search->waves[rank];
        size_t place = (size_t)search->places[wave]++;
        if (place < capacity) changes[place] = change_of(field, search->cells[rank], wave);
    }
}

int32_t ms_game_waves(const ms_game *game, ms_change *changes, size_t capacity) {
    const msi_history *history = &game->history;
    if (!msi_history_just_moved(history)) return 0;
    msi_record move = history->records[history->record_count - 1];
    wave_search search = {.count = (int32_t)count_changed(history)};
    if (capacity == 0) return search.count;
    if (search.count == 1 && move.kind != MS_MOVE_CHORD) { /* most moves, which need no search */
        changes[0] = change_of(&game->field, move.cell, 0);
        return 1;
    }
    if (!allocate_search(&search, history)) return MS_ERROR_MEMORY;
    rank_cells(&search, history);
    find_waves(&search, &game->field, move);
    write_waves(&search, &game->field, changes, capacity);
    free(search.table);
    free(search.cells);
    return search.count;
}
