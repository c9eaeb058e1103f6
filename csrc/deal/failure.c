/* Finds the cause of a failed deal by trials: short searches with the options slightly changed. */
#include "failure.h"

#include "graded.h"
#include "no_guess.h"

#include <stdlib.h>

/* Together, the trials take about as long as the search that failed, at most. */
enum { TRIAL_WORK = 10 * 1000 * 1000, TRIAL_WORK_PER_CELL = 512 };
enum { MOST_TRIAL_WORK = MSI_WORK_PER_TASK / 4 };

/* About Expert's density, at which every grade is common. */
enum { CELLS_PER_USUAL_MINE = 5 };

typedef struct {
    int32_t start;
    uint8_t *board;
    const ms_host *host;
    int error; /* any but MS_ERROR_TOO_HARD; it cancels the remaining trials */
} trials;

/* Whether a short search finds a board. */
static bool deals(trials *trial, const ms_options *options) {
    if (trial->error) return false;
    int64_t work = TRIAL_WORK + TRIAL_WORK_PER_CELL * (int64_t)msi_cell_count(options);
    work = MSI_MIN(work, MOST_TRIAL_WORK);
    int error = options->no_guess
                    ? msi_deal_no_guess(options, trial->start, work, trial->board, trial->host)
                    : msi_search_graded(options, trial->start, work, trial->board, trial->host);
    if (error != MS_ERROR_TOO_HARD) trial->error = error;
    return error == MS_OK;
}

static bool deals_any_grade(trials *trial, ms_options options) {
    options.no_guess = false;
    options.easiest = MS_EASY;
    options.hardest = MS_EXTREME;
    return deals(trial, &options);
}

static bool deals_with_mines(trials *trial, ms_options options, int32_t mines) {
    if (mines < 1 || mines == options.mines) return false;
    options.mines = mines;
    if (msi_check_game_options(&options) != MS_OK) return false;
    return deals(trial, &options);
}

/* The first of two totals that deals a board, or 0. */
static int32_t total_that_deals(trials *trial, const ms_options *options, int32_t first,
                                int32_t second) {
    if (deals_with_mines(trial, *options, first)) return first;
    if (deals_with_mines(trial, *options, second)) return second;
    return 0;
}

static msi_failure diagnose(trials *trial, const ms_options *options) {
    int32_t mines = options->mines;
    int32_t usual = msi_playable(msi_grid_of(options)) / CELLS_PER_USUAL_MINE;

    /* If some grade can be dealt, the trouble is the kind of board that was asked for. */
    if (deals_any_grade(trial, *options)) {
        bool too_sparse = options->easiest > MS_EASY && mines < usual;
        int32_t second_try = too_sparse ? 2 * usual : usual / 2;
        return (msi_failure){
            .cause = too_sparse ? MSI_TOO_SPARSE : MSI_TOO_RARE,
            .any_grade_works = true,
            .mines_that_work = total_that_deals(trial, options, usual, second_try),
        };
    }

    int32_t nearby = total_that_deals(trial, options, mines + 1, mines - 1);
    if (nearby) return (msi_failure){.cause = MSI_AWKWARD_TOTAL, .mines_that_work = nearby};

    int32_t fewer = MSI_MIN(usual, mines / 2);
    return (msi_failure){
        .cause = mines > usual ? MSI_TOO_DENSE : MSI_TOO_LARGE_OR_AWKWARD,
        .mines_that_work = total_that_deals(trial, options, fewer, fewer / 2),
    };
}

int msi_explain_failure(const ms_options *options, ms_cell start, msi_failure *failure,
                        const ms_host *host) {
    if (msi_cell_count(options) > MSI_MOST_SOLVER_CELLS) {
        *failure = (msi_failure){.cause = MSI_PAST_SOLVER_SIZE};
        return MS_OK;
    }
    uint8_t *board = malloc((size_t)msi_cell_count(options));
    if (!board) return MS_ERROR_MEMORY;
    trials trial = {.start = msi_cell_number(options, &start), .board = board, .host = host};
    *failure = diagnose(&trial, options);
    free(board);
    return trial.error;
}
