/* Reads a view into a position, by way of a sheet (sheet.h). The view is copied first, each byte
 * once, because the caller could be changing it meanwhile.
 *
 * Most of what a view implies follows from single clues. It is much cheaper to settle that on the
 * sheet, for all spots at once, than to decide cell after cell in the position. Each round has two
 * halves: the cells tell the numbers what is known, and the numbers answer with their verdicts.
 *
 *     the view     round 1     round 2
 *      1 ? ?        1 * ?       1 * s       In round 1, the 1s on the left have just one unknown
 *      1 1 ?        1 1 ?       1 1 s       neighbour, so it is a mine. In round 2, the third 1 has
 *                                           its mine, so its other neighbours are safe.
 *
 * The loops over the sheet have no branches, so compilers turn them into vector code. */
#include "../base/codes.h"
#include "../base/vectors.h"
#include "sheet.h"

enum {
    SPOTS_PER_WORD = 64,
    /* Each round decides fewer cells, and msi_propagate is the cheaper way to find the last few. */
    SETTLING_ROUNDS = 3
};

/* ---- What the codes say ---- */

/* On the sheet, a closed cell that gets decided takes one of these codes, which no view has. */
enum { DECIDED_SAFE = 0xfe, DECIDED_MINE = 0xff };

MSI_INLINE bool is_known_mine(uint8_t code) {
    return (code == MS_MINE) | (code == DECIDED_MINE);
}

MSI_INLINE uint8_t knowledge_of(uint8_t code) {
    uint8_t if_open = msi_is_number(code) ? MSI_OPEN : 0;
    uint8_t if_unknown = msi_is_closed(code) ? MSI_UNKNOWN : 0;
    uint8_t if_mine = is_known_mine(code) ? MSI_KNOWN_MINE : 0;
    uint8_t if_safe = ((code == MS_SAFE) | (code == DECIDED_SAFE)) ? MSI_KNOWN_SAFE : 0;
    return if_open | if_unknown | if_mine | if_safe; /* MSI_OUTSIDE if it is none of them */
}

/* This and copy_linked set the sheet's codes, and return whether all are valid. */
MSI_INLINE bool copy_classic(const msi_position *position, const uint8_t *view,
                             const msi_sheet *sheet) {
    uint8_t *codes = sheet->codes;
    ptrdiff_t rows = position->rows, cols = position->cols, stride = position->stride;
    memset(codes, 0, (size_t)sheet->length);
    for (ptrdiff_t row = 0; row < rows; row++)
        memcpy(codes + row * stride, view + row * cols, (size_t)cols);
    uint8_t any_invalid = 0;
    for (ptrdiff_t i = 0; i < sheet->length; i++) any_invalid |= !msi_is_view_code(codes[i]);
    for (ptrdiff_t row = 1; row < rows; row++) codes[row * stride - 1] = MS_VOID; /* the border */
    return !any_invalid;
}

/* MS_VOID must be at the holes, and nowhere else. */
MSI_INLINE bool copy_linked(const uint8_t *view, const msi_sheet *sheet) {
    const uint8_t *blank = msi_blank_view(sheet->geometry);
    size_t cells = msi_geometry_cells(sheet->geometry);
    const uint8_t *codes = memcpy(sheet->codes, view, cells);
    uint8_t any_invalid = 0;
    for (size_t i = 0; i < cells; i++) {
        uint8_t is_hole = blank[i] == MS_VOID;
        uint8_t is_void = codes[i] == MS_VOID;
        uint8_t is_known_code = is_void | msi_is_view_code(codes[i]);
        any_invalid |= (uint8_t)((is_hole != is_void) | !is_known_code);
    }
    return !any_invalid;
}

/* ---- Settling single clues ---- */

/* Each cell signals that it is a mine, or else that it is unknown, or nothing. */
MSI_INLINE void signal_knowledge(const uint8_t *MSI_RESTRICT codes, ptrdiff_t length,
                                 uint8_t *MSI_RESTRICT signals) {
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t if_mine = is_known_mine(codes[i]) ? MSI_SIGNAL_MINE : 0;
        uint8_t if_unknown = msi_is_closed(codes[i]) ? MSI_SIGNAL_OTHER : 0;
        signals[i] = if_mine | if_unknown;
    }
}

/* Each number signals that its unknown neighbours are all mines, or else all safe, or nothing. */
MSI_INLINE void give_verdicts(const uint8_t *MSI_RESTRICT codes, const uint8_t *MSI_RESTRICT sums,
                              ptrdiff_t length, uint8_t *MSI_RESTRICT signals) {
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t need = (uint8_t)(codes[i] - msi_mine_signals(sums[i]));
        uint8_t all_mines = need == msi_other_signals(sums[i]) ? MSI_SIGNAL_MINE : 0;
        uint8_t all_safe = need == 0 ? MSI_SIGNAL_OTHER : 0;
        uint8_t verdict = all_mines | all_safe;
        signals[i] = msi_is_number(codes[i]) ? verdict : 0;
    }
}

/* A cell that gets both verdicts becomes a mine. The number that called it safe then has a mine too
 * many, so msi_add_clues finds the contradiction. */
MSI_INLINE void follow_verdicts(const uint8_t *MSI_RESTRICT sums, ptrdiff_t length,
                                uint8_t *MSI_RESTRICT codes) {
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t code = codes[i];
        uint8_t verdict = sums[i] >= MSI_SIGNAL_MINE ? DECIDED_MINE : DECIDED_SAFE;
        uint8_t is_decided = msi_is_closed(code) & (sums[i] != 0);
        codes[i] = is_decided ? verdict : code;
    }
}

MSI_INLINE void settle_once(const msi_sheet *sheet) {
    signal_knowledge(sheet->codes, sheet->length, sheet->signals);
    msi_sum_signals(sheet);
    give_verdicts(sheet->codes, sheet->sums, sheet->length, sheet->signals);
    msi_sum_signals(sheet);
    follow_verdicts(sheet->sums, sheet->length, sheet->codes);
}

/* ---- From the sheet to the position ---- */

enum { MARK_CLUE = 1, MARK_DECIDED = 2 };

/* Fills in the spots. Each sum is replaced by a mark, which says what list its spot belongs in. */
MSI_INLINE void fill_spots(const uint8_t *MSI_RESTRICT codes,
                           const uint8_t *MSI_RESTRICT directions, ptrdiff_t length,
                           uint8_t *MSI_RESTRICT sums, msi_spot *MSI_RESTRICT spots) {
    for (ptrdiff_t i = 0; i < length; i++) {
        uint8_t code = codes[i];
        uint8_t number = msi_is_number(code) ? code : 0;
        uint8_t need = (uint8_t)(number - msi_mine_signals(sums[i]));
        msi_set_spot(spots + i, knowledge_of(code), directions[i], need);

        uint8_t is_unsettled = (uint8_t)(directions[i] | need) != 0;
        uint8_t is_clue = msi_is_number(code) & is_unsettled;
        uint8_t is_decided = (code == DECIDED_SAFE) | (code == DECIDED_MINE);
        sums[i] = (uint8_t)((is_clue ? MARK_CLUE : 0) | (is_decided ? MARK_DECIDED : 0));
    }
}

MSI_INLINE int32_t count_equal(msi_tier tier, const uint8_t *bytes, int32_t length, uint8_t value) {
    int32_t count = 0;
    for (int32_t i = 0; i < length; i += SPOTS_PER_WORD)
        count += msi_bit_count(msi_match_on(tier, bytes + i, length - i, value));
    return count;
}

/* Writes the spots that have this mark to `listed`, and returns how many there are. */
MSI_INLINE int32_t list_marked(msi_tier tier, const uint8_t *marks, int32_t length, uint8_t mark,
                               int32_t origin, int32_t *listed) {
    int32_t count = 0;
    for (int32_t i = 0; i < length; i += SPOTS_PER_WORD) {
        uint64_t marked = msi_match_on(tier, marks + i, length - i, mark);
        for (; marked; marked &= marked - 1) listed[count++] = origin + i + msi_lowest_bit(marked);
    }
    return count;
}

/* As msi_position_scan, but it first settles single clues for some rounds. */
MSI_INLINE int32_t scan_on(msi_tier tier, msi_position *position, const uint8_t *view,
                           int32_t mines, int rounds) {
    const msi_sheet sheet = msi_sheet_of(position);
    bool is_valid =
        position->geometry ? copy_linked(view, &sheet) : copy_classic(position, view, &sheet);
    if (!is_valid) return -1;
    int32_t length = (int32_t)sheet.length;
    int32_t padding_start = msi_sheet_spots(position);
    memset(sheet.codes + padding_start, MS_VOID, (size_t)(length - padding_start));

    msi_clear_margins(position, &sheet);
    for (int round = 0; round < rounds; round++) settle_once(&sheet);

    signal_knowledge(sheet.codes, length, sheet.signals);
    int32_t unknown_count = count_equal(tier, sheet.signals, length, MSI_SIGNAL_OTHER);
    int32_t known_mines = count_equal(tier, sheet.signals, length, MSI_SIGNAL_MINE);
    msi_position_restart(position, unknown_count, mines);
    position->mines_left -= known_mines;
    msi_trace_signals(&sheet);

    int32_t origin = position->origin;
    fill_spots(sheet.codes, sheet.directions, length, sheet.sums, position->spots + origin);
    const uint8_t *marks = sheet.sums;
    position->decided_count =
        list_marked(tier, marks, length, MARK_DECIDED, origin, position->decided);
    position->propagated = position->decided_count; /* no clue has been added yet */
    return list_marked(tier, marks, length, MARK_CLUE, origin, position->clues);
}

MSI_KERNEL(int32_t, scan, (msi_position * position, const uint8_t *view, int32_t mines, int rounds),
           (position, view, mines, rounds))

int32_t msi_position_scan(msi_position *position, const uint8_t *view, int32_t mines) {
    return scan(position, view, mines, 0);
}

bool msi_position_read(msi_position *position, const uint8_t *view, int32_t mines) {
    int rounds = msi_sums_by_vectors(position->geometry) ? SETTLING_ROUNDS : 0;
    int32_t count = scan(position, view, mines, rounds);
    if (count < 0) return false;
    msi_add_clues(position, count);
    return true;
}
