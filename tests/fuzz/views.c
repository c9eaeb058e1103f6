/* On any view, the solver's answers agree with each other, and with the board behind the view. */
#include "input.h"

enum { MOST_CELLS = 12 * 12 };

static void check_answers(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                          const double *risks) {
    uint8_t sample[MOST_CELLS];
    REQUIRE(ms_sample_boards(rows, cols, view, mines, 1, 1, sample, NULL) == MS_OK);
    double total = 0;
    int32_t sampled_mines = 0, safe = 0, openable = 0;
    for (int32_t i = 0; i < rows * cols; i++) {
        REQUIRE(view[i] > MS_MINE || view[i] == sample[i]);
        REQUIRE(risks[i] >= 0 && risks[i] <= 1 && risks[i] != (sample[i] != MS_MINE));
        total += risks[i];
        sampled_mines += sample[i] == MS_MINE;
        safe += view[i] > MS_MINE && risks[i] == 0;
        openable += view[i] > MS_MINE && risks[i] < 1;
    }
    REQUIRE(sampled_mines == mines && total > mines - 1e-9 && total < mines + 1e-9);
    ms_cell cell;
    double risk;
    REQUIRE(ms_hint(rows, cols, view, mines, &cell, &risk, NULL) == (openable > 0));
    if (!openable) return;
    double error = risk - risks[cell.row * cols + cell.col];
    REQUIRE(view[cell.row * cols + cell.col] > MS_MINE && risk < 1 && (risk == 0) == (safe > 0));
    REQUIRE(error > -1e-9 && error < 1e-9);
    REQUIRE(ms_is_solvable(rows, cols, sample, cell, NULL) >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input bytes = {data, data + size};
    int32_t rows = 1 + take(&bytes, 12), cols = 1 + take(&bytes, 12), mines = 0;
    int lie = take(&bytes, 16), at = take(&bytes, rows * cols), code = take(&bytes, 14);
    uint8_t mask[MOST_CELLS], board[MOST_CELLS], view[MOST_CELLS];
    for (int32_t i = 0; i < rows * cols; i++) {
        int choice = take(&bytes, 16);
        mines += mask[i] = choice % 4 == 3;
        view[i] = choice < 8 ? MS_HIDDEN : choice < 10 ? MS_FLAG : 0;
    }
    REQUIRE(ms_count_neighbors(rows, cols, 1, mask, board, NULL) == MS_OK);
    for (int32_t i = 0; i < rows * cols; i++) view[i] = view[i] ? view[i] : board[i];
    if (lie == 14) view[at] = (uint8_t)code;
    if (lie == 15) mines += code - 7;

    double risks[MOST_CELLS];
    int error = ms_probabilities(rows, cols, view, mines, risks, NULL);
    if (error == MS_OK) check_answers(rows, cols, view, mines, risks);
    if (lie >= 14 || error == MS_ERROR_TOO_HARD) return 0;
    REQUIRE(error == MS_OK);
    for (int32_t i = 0; i < rows * cols; i++) REQUIRE(risks[i] != !mask[i]);
    return 0;
}
