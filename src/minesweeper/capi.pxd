# The engine for Cython: `from minesweeper cimport capi`. minesweeper.h documents each name, and
# tests/embedding/write_pxd.py writes this file from it.
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t


cdef extern from "minesweeper.h" nogil:
    ctypedef bint ms_bool "bool"

    enum:
        MS_VERSION_MAJOR
        MS_VERSION_MINOR
        MS_VERSION_PATCH

    const char *ms_version()

    enum:
        MS_MINE
        MS_HIDDEN
        MS_FLAG
        MS_VOID
        MS_SAFE

    enum:
        MS_MAX_CELLS
        MS_MAX_NEIGHBORS

    ctypedef struct ms_cell:
        int32_t row, col

    ctypedef enum ms_error:
        MS_OK
        MS_ERROR_ARGUMENT
        MS_ERROR_SIZE
        MS_ERROR_MINES
        MS_ERROR_CELL
        MS_ERROR_BOARD
        MS_ERROR_VIEW
        MS_ERROR_MEMORY
        MS_ERROR_INTERRUPTED
        MS_ERROR_CONTRADICTION
        MS_ERROR_TOO_HARD
        MS_ERROR_CROWDED
        MS_ERROR_ONE_WAY

    const char *ms_error_message(int error)

    ctypedef void (*ms_task)(void *job, int part) noexcept nogil

    ctypedef struct ms_host:
        ms_bool (*interrupted)(void *context) noexcept nogil
        void (*run_parts)(void *context, ms_task task, void *job, int parts) noexcept nogil
        int threads
        void *context

    ctypedef struct ms_geometry:
        pass

    ctypedef enum ms_pattern:
        MS_KING
        MS_CROSS
        MS_KNIGHT
        MS_HEX
        MS_OFFSETS
        MS_TABLE

    enum:
        MS_MAX_GEOMETRY_CELLS

    ctypedef struct ms_geometry_plan:
        int32_t rows, cols
        ms_pattern pattern
        ms_bool wrap_rows, wrap_cols
        const uint8_t *holes
        const ms_cell *offsets
        const int32_t *table
        size_t count

    int ms_geometry_new(const ms_geometry_plan *plan, ms_geometry **geometry, ms_cell *fault,
                        const ms_host *host)
    void ms_geometry_free(ms_geometry *geometry)
    int ms_geometry_around(const ms_geometry *geometry, ms_cell cell, ms_cell *around)

    ctypedef struct ms_grid:
        int32_t rows, cols
        const ms_geometry *geometry

    ms_grid ms_default_grid(int32_t rows, int32_t cols)
    ms_grid ms_geometry_grid(const ms_geometry *geometry)

    ctypedef enum ms_first_click:
        MS_CLICK_ANY
        MS_CLICK_SAFE
        MS_CLICK_OPENING

    ctypedef enum ms_rule:
        MS_RULE_CASCADE
        MS_RULE_LOCAL
        MS_RULE_SINGLE

    ctypedef enum ms_difficulty:
        MS_UNGRADED
        MS_EASY
        MS_MEDIUM
        MS_HARD
        MS_EXTREME
        MS_GUESS

    ctypedef struct ms_options:
        int32_t rows, cols, mines
        uint64_t seed, index
        ms_first_click first_click
        ms_rule rule
        ms_bool no_guess
        const ms_geometry *geometry
        int32_t lives
        ms_difficulty easiest, hardest

    ms_options ms_default_options(int32_t rows, int32_t cols, int32_t mines)
    int32_t ms_max_mines(const ms_options *options, const ms_cell *start)
    int ms_generate(const ms_options *options, const ms_cell *start, size_t count, uint8_t *boards,
                    const ms_host *host)
    int ms_generate_each(const ms_options *options, size_t count, const int32_t *mines,
                         size_t mine_count, const ms_cell *starts, size_t start_count,
                         uint8_t *boards, size_t *fault, const ms_host *host)
    int ms_place_mines(const ms_options *options, const ms_cell *start, uint8_t *mask,
                       const ms_host *host)
    int ms_count_neighbors(int32_t rows, int32_t cols, size_t count, const uint8_t *masks,
                           uint8_t *boards, const ms_host *host)

    ctypedef struct ms_metrics:
        int32_t bbbv
        int32_t openings
        int32_t islands

    int ms_measure(int32_t rows, int32_t cols, const uint8_t *board, ms_metrics *metrics,
                   const ms_host *host)

    ctypedef struct ms_game:
        pass

    ctypedef enum ms_status:
        MS_PLAYING
        MS_WON
        MS_LOST

    ctypedef enum ms_move_kind:
        MS_MOVE_REVEAL
        MS_MOVE_FLAG
        MS_MOVE_CHORD

    ctypedef struct ms_move:
        ms_move_kind kind
        int32_t row, col

    ctypedef enum ms_effect:
        MS_GAME_OVER
        MS_HOLE
        MS_ALREADY_OPEN
        MS_UNDER_FLAG
        MS_NOT_A_NUMBER
        MS_WRONG_FLAG_COUNT
        MS_NOTHING_TO_OPEN
        MS_HIT_MINE
        MS_OPENED
        MS_FLAGGED
        MS_UNFLAGGED

    ctypedef struct ms_change:
        int32_t row, col, code, wave

    int ms_game_new(const ms_options *options, ms_game **game)
    int ms_game_new_at(const ms_options *options, const ms_cell *start, ms_game **game,
                       const ms_host *host)
    int ms_game_from_board(const ms_options *options, const uint8_t *board, const uint8_t *view,
                           ms_game **game)
    int ms_game_resume(const ms_options *options, const uint8_t *board, const uint8_t *view,
                       ms_game **game)
    int ms_game_resume_at(const ms_options *options, const ms_cell *start, const uint8_t *board,
                          const uint8_t *view, ms_game **game)
    int ms_game_copy(const ms_game *game, ms_bool history, ms_game **copy)
    void ms_game_free(ms_game *game)
    int32_t ms_game_reveal(ms_game *game, int32_t row, int32_t col, const ms_host *host)
    int32_t ms_game_chord(ms_game *game, int32_t row, int32_t col, const ms_host *host)
    int ms_game_set_flag(ms_game *game, int32_t row, int32_t col, ms_bool on)
    int ms_game_toggle_flag(ms_game *game, int32_t row, int32_t col)
    int ms_game_apply(ms_game *game, ms_move move, const ms_host *host)
    ms_bool ms_game_undo(ms_game *game)
    int ms_game_redeal(ms_game *game, const uint8_t *board)
    int ms_game_restart(ms_game *game, uint64_t seed, uint64_t index, const ms_host *host)
    void ms_game_reset(ms_game *game, uint64_t seed, uint64_t index)
    const uint8_t *ms_game_view(const ms_game *game)
    const uint8_t *ms_game_board(const ms_game *game)
    const uint8_t *ms_game_start_view(const ms_game *game)
    ms_bool ms_game_start_cell(const ms_game *game, ms_cell *start)
    ms_options ms_game_options(const ms_game *game)
    ms_bool ms_game_has_fixed_board(const ms_game *game)
    ms_status ms_game_status(const ms_game *game)
    int32_t ms_game_mines_left(const ms_game *game)
    int32_t ms_game_safe_left(const ms_game *game)
    int32_t ms_game_lives_left(const ms_game *game)
    size_t ms_game_moves(const ms_game *game, ms_move *moves, size_t capacity)
    size_t ms_game_changed(const ms_game *game, ms_cell *cells, size_t capacity)
    int32_t ms_game_waves(const ms_game *game, ms_change *changes, size_t capacity)

    ctypedef struct ms_batch:
        pass

    ctypedef enum ms_origin:
        MS_UNDEALT
        MS_DEALT
        MS_LOADED

    int ms_batch_new(const ms_options *options, size_t size, ms_batch **batch)
    int ms_batch_resume(const ms_options *options, size_t size, const uint64_t *indices,
                        const uint8_t *boards, const uint8_t *views, ms_batch **batch)
    int ms_batch_copy(const ms_batch *batch, ms_batch **copy)
    int ms_batch_game(const ms_batch *batch, size_t slot, ms_game **game)
    void ms_batch_free(ms_batch *batch)
    int ms_batch_step(ms_batch *batch, const int64_t *actions, int32_t *opened, const ms_host *host)
    int ms_batch_step_where(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                            int32_t *opened, size_t *fault, const ms_host *host)
    int ms_batch_load(ms_batch *batch, size_t count, const size_t *slots, const uint8_t *boards,
                      size_t board_count, const uint8_t *views, size_t view_count, size_t *fault,
                      const ms_host *host)
    void ms_batch_reset(ms_batch *batch, const uint8_t *mask, const ms_host *host)
    int ms_batch_set_mines(ms_batch *batch, const uint8_t *mask, const int32_t *mines,
                           size_t mine_count, size_t *fault)
    void ms_batch_reseed(ms_batch *batch, uint64_t seed, uint64_t index, const ms_host *host)
    size_t ms_batch_size(const ms_batch *batch)
    ms_options ms_batch_options(const ms_batch *batch)
    const uint8_t *ms_batch_statuses(const ms_batch *batch)
    const uint8_t *ms_batch_origins(const ms_batch *batch)
    const int32_t *ms_batch_mines(const ms_batch *batch)
    const int32_t *ms_batch_next_mines(const ms_batch *batch)
    const int32_t *ms_batch_safe_left(const ms_batch *batch)
    const uint64_t *ms_batch_indices(const ms_batch *batch)
    const uint8_t *ms_batch_boards(const ms_batch *batch)
    const uint8_t *ms_batch_views(const ms_batch *batch)

    enum:
        MS_NO_TOTAL

    int ms_probabilities(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                         double *risks, const ms_host *host)
    int ms_hint(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, ms_cell *cell,
                double *risk, const ms_host *host)
    int ms_sample_boards(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                         uint64_t seed, size_t count, uint8_t *boards, const ms_host *host)
    int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                       const ms_host *host)

    ctypedef struct ms_clue:
        ms_cell cell
        int32_t number
        int32_t mines
        int32_t sign
        const ms_cell *undecided
        size_t undecided_count

    ctypedef struct ms_step:
        const ms_cell *numbers
        const ms_cell *safe
        const ms_cell *mines
        size_t number_count, safe_count, mine_count
        ms_bool total
        const ms_clue *clues
        size_t clue_count

    int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps, size_t *count,
                   const ms_host *host)
    int ms_explain_cells(ms_grid grid, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                         ms_step **steps, size_t *count, const ms_host *host)
    void ms_steps_free(ms_step *steps)
    int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host)
    int ms_simulate_from(const ms_options *options, const ms_cell *start, size_t games,
                         size_t *wins, ms_bool *won, size_t *fault, const ms_host *host)

    ctypedef struct ms_records:
        ms_bool *won
        int32_t *safe_left
        int32_t *guesses
        int32_t *stuck_at

    int ms_simulate_records(const ms_options *options, const ms_cell *start, size_t games,
                            size_t *wins, const ms_records *records, size_t *fault,
                            const ms_host *host)

    ctypedef enum ms_verdict:
        MS_PROVEN
        MS_FORCED_GUESS
        MS_NEEDLESS_GUESS
        MS_BLUNDER
        MS_WASTED
        MS_UNJUDGED

    ctypedef struct ms_judgement:
        ms_verdict verdict
        ms_difficulty difficulty
        double risk
        double least_risk

    int ms_game_review(const ms_game *game, ms_judgement *judgements, const ms_host *host)
    int ms_win_chances(ms_grid grid, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                       size_t games, uint64_t seed, double *chances, ms_bool *exact,
                       const ms_host *host)

    ctypedef struct ms_adviser:
        pass

    int ms_adviser_new(const ms_game *game, ms_adviser **adviser)
    void ms_adviser_free(ms_adviser *adviser)
    int ms_adviser_hint(ms_adviser *adviser, ms_cell *cell, double *risk, const ms_host *host)
    int ms_adviser_probabilities(ms_adviser *adviser, double *risks, const ms_host *host)
    int ms_adviser_explain(ms_adviser *adviser, ms_step **steps, size_t *count, const ms_host *host)
    int ms_adviser_explain_cells(ms_adviser *adviser, const uint8_t *wanted, ms_step **steps,
                                 size_t *count, const ms_host *host)
    int ms_pencil_puzzles(const ms_options *options, ms_bool total, size_t count, uint8_t *views,
                          uint8_t *boards, size_t *fault, const ms_host *host)
    int ms_stack_probabilities(ms_grid grid, size_t count, const uint8_t *views,
                               const int32_t *totals, size_t total_count, void *risks,
                               size_t risk_size, size_t *fault, const ms_host *host)
    int ms_stack_hint(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                      size_t total_count, ms_cell *cells, double *risks, size_t *fault,
                      const ms_host *host)
    int ms_stack_sample_boards(ms_grid grid, size_t count, const uint8_t *views,
                               const int32_t *totals, size_t total_count, const uint8_t *safe,
                               uint64_t seed, size_t samples, uint8_t *boards, size_t *fault,
                               const ms_host *host)
    int ms_stack_count_neighbors(ms_grid grid, size_t count, const uint8_t *masks, uint8_t *boards,
                                 size_t *fault, const ms_host *host)
    int ms_stack_measure(ms_grid grid, size_t count, const uint8_t *boards, const uint8_t *views,
                         ms_metrics *metrics, size_t *fault, const ms_host *host)
    int ms_stack_is_solvable(ms_grid grid, size_t count, const uint8_t *boards,
                             const ms_cell *starts, size_t start_count, ms_bool *solvable,
                             size_t *fault, const ms_host *host)
    int ms_stack_grade(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                       size_t start_count, uint8_t *grades, size_t *fault, const ms_host *host)
    int ms_stack_grade_from(ms_grid grid, size_t count, const uint8_t *boards,
                            const ms_cell *starts, size_t start_count, const uint8_t *views,
                            ms_bool total, uint8_t *grades, size_t *fault, const ms_host *host)
    int ms_stack_deduce(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                        size_t total_count, uint8_t *cells, uint8_t *difficulties, size_t *fault,
                        const ms_host *host)
    int ms_stack_judge(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                       size_t total_count, const ms_cell *cells, size_t cell_count,
                       ms_judgement *judgements, size_t *fault, const ms_host *host)
    int ms_stack_zini(ms_grid grid, size_t count, const uint8_t *boards, int32_t *clicks,
                      size_t *fault, const ms_host *host)

    enum:
        MS_PLANES

    int ms_stack_one_hot(ms_grid grid, size_t count, const uint8_t *views, const void *one,
                         size_t item_size, void *planes, size_t *fault, const ms_host *host)
    int ms_stack_reveal(ms_grid grid, size_t count, const uint8_t *boards, uint8_t *views,
                        const ms_cell *cells, int32_t *opened, ms_bool *hit_mine, size_t *fault,
                        const ms_host *host)
