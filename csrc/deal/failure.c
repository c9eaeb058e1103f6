#include "failure.h"

#include "graded.h"
#include "no_guess.h"

#include <stdlib.h>

/* Together, the trials take about as long as the search that failed, at most. */
enum { TRIAL_STEPS = 10 * 1000 * 1000, TRIAL_STEPS_PER_CELL = 512 };
enum { MOST_TRIAL_STEPS = MSI_WORK_PER_TASK / 4 };

/* About Expert's density, at which every grade is common. */
enum { CELLS_PER_USUAL_MINE = 5 };

typedef struct {
    int32_t start;
    uint8_t *board;
    const ms_host *host;
    int error;
} trials;

static bool deals(trials *trial, const ms_options *options) {
    if (trial->error) return false;
    int64_t steps = TRIAL_STEPS + TRIAL_STEPS_PER_CELL * (int64_t)msi_cell_count(options);
    steps = MSI_MIN(steps, MOST_TRIAL_STEPS);
    int error = options->no_guess
                    ? msi_deal_no_guess(options, trial->start, steps, trial->board, trial->host)
                    : msi_search_graded(options, trial->start, steps, trial->board, trial->host);
    if (error != MS_ERROR_TOO_HARD) trial->error = error;
    return !error;
}

static bool deals_any_grade(trials *trial, ms_options options) {
    options.no_guess = false;
    options.easiest = MS_EASY;
    options.hardest = MS_EXTREME;
    return deals(trial, &options);
}

static bool deals_with(trials *trial, ms_options options, int32_t mines) {
    if (mines < 1 || mines == options.mines) return false;
    options.mines = mines;
    return msi_check_game_options(&options) == MS_OK && deals(trial, &options);
}

/* The first of two totals that deals a board, or 0. */
static int32_t total_that_deals(trials *trial, const ms_options *options, int32_t first,
                                int32_t second) {
    if (deals_with(trial, *options, first)) return first;
    return deals_with(trial, *options, second) ? second : 0;
}

static msi_failure diagnose(trials *trial, const ms_options *options) {
    int32_t mines = options->mines;
    int32_t usual = msi_playable(msi_grid_of(options)) / CELLS_PER_USUAL_MINE;
    if (deals_any_grade(trial, *options)) {
        bool sparse = options->easiest > MS_EASY && mines < usual;
        int32_t better = total_that_deals(trial, options, usual, sparse ? 2 * usual : usual / 2);
        return (msi_failure){sparse ? MSI_TOO_SPARSE : MSI_TOO_RARE, true, better};
    }
    int32_t better = total_that_deals(trial, options, mines + 1, mines - 1);
    if (better) return (msi_failure){MSI_AWKWARD_TOTAL, false, better};
    int32_t fewer = MSI_MIN(usual, mines / 2);
    better = total_that_deals(trial, options, fewer, fewer / 2);
    return (msi_failure){mines > usual ? MSI_TOO_DENSE : MSI_TOO_LARGE_OR_AWKWARD, false, better};
}

int msi_explain_failure(const ms_options *options, ms_cell start, msi_failure *failure,
                        const ms_host *host) {
    if (msi_cell_count(options) > MSI_MOST_SOLVER_CELLS) {
        *failure = (msi_failure){MSI_PAST_SOLVER_SIZE, false, 0};
        return MS_OK;
    }
    uint8_t *board = malloc((size_t)msi_cell_count(options));
    if (!board) return MS_ERROR_MEMORY;
    trials trial = {msi_cell_number(options, &start), board, host, MS_OK};
    *failure = diagnose(&trial, options);
    free(board);
    return trial.error;
}
