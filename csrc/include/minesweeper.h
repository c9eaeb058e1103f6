/* The Minesweeper engine, for C11 and C++.
 *
 * Grids are rows * cols bytes, row by row. A cell's number is row * cols + col.
 *
 * Errors: a function that can fail returns a negative ms_error. It has then changed nothing, though
 * an output array may be partly written. The engine never prints or aborts.
 *
 * Ownership: the caller owns every array that it passes, and the engine keeps no pointer to one.
 * Pointers must be valid, and arrays of the stated length; NULL is allowed only where it is named.
 *
 * Threads: the engine starts none and has no shared state. Each function is marked
 *   [any]    safe from any thread at any time;
 *   [read]   may overlap other [read] calls on the same object;
 *   [write]  must not overlap any other call on the same object.
 */
#ifndef MS_MINESWEEPER_H
#define MS_MINESWEEPER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MS_VERSION_MAJOR 0
#define MS_VERSION_MINOR 3
#define MS_VERSION_PATCH 0

/* Define MS_EXPORT while compiling the engine as a shared library or a WebAssembly module. */
#if !defined(MS_EXPORT)
#    define MS_API
#elif defined(_WIN32)
#    define MS_API __declspec(dllexport)
#else
#    define MS_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Cell codes. 0 to 8 count the mines among a cell's neighbours, and MS_VOID is a hole. */
enum { MS_MINE = 9, MS_HIDDEN = 10, MS_FLAG = 11, MS_VOID = 12 };
enum { MS_MAX_CELLS = 1 << 30, MS_MAX_NEIGHBORS = 8 };

typedef enum { MS_PLAYING = 0, MS_WON = 1, MS_LOST = 2 } ms_status;
typedef enum { MS_CLICK_ANY = 0, MS_CLICK_SAFE = 1, MS_CLICK_OPENING = 2 } ms_first_click;
typedef enum { MS_RULE_CASCADE = 0, MS_RULE_LOCAL = 1, MS_RULE_SINGLE = 2 } ms_rule;

/* A clue is an open number, or the total of mines, and a step decides cells from some clues
 * together. The first three allow steps of that many clues, MS_EXTREME of any number, and no steps
 * suffice for MS_GUESS. */
typedef enum {
    MS_UNGRADED = 0,
    MS_EASY = 1,
    MS_MEDIUM = 2,
    MS_HARD = 3,
    MS_EXTREME = 4,
    MS_GUESS = 5
} ms_difficulty;

/* These numbers never change. */
typedef enum {
    MS_OK = 0,
    MS_ERROR_ARGUMENT = -1,
    MS_ERROR_SIZE = -2,
    MS_ERROR_MINES = -3,
    MS_ERROR_CELL = -4,
    MS_ERROR_BOARD = -5,
    MS_ERROR_VIEW = -6,
    MS_ERROR_MEMORY = -7,
    MS_ERROR_INTERRUPTED = -8,
    MS_ERROR_CONTRADICTION = -9,
    MS_ERROR_TOO_HARD = -10,
    MS_ERROR_CROWDED = -11,
    MS_ERROR_ONE_WAY = -12
} ms_error;

/* [any] The version of the library that is linked, such as "0.3.0". The string is static. */
MS_API const char *ms_version(void);

/* [any] A static sentence for any number. */
MS_API const char *ms_error_message(int error);

typedef void (*ms_task)(void *job, int part);

/* What the caller lends to a long call. Zero it, then set what you have; NULL lends nothing. */
typedef struct {
    /* Asked often, from any thread of the call. True ends it with MS_ERROR_INTERRUPTED. */
    bool (*interrupted)(void *context);
    /* Calls task(job, part) once for each part from 0 to parts - 1, on any threads, and returns
     * when all have ended. Results never depend on the number of parts, which is at most
     * `threads`; small calls are not split. A thread that runs a part needs 32 kB of stack. */
    void (*run_parts)(void *context, ms_task task, void *job, int parts);
    int threads;
    void *context;
} ms_host;

typedef struct {
    int32_t row, col;
} ms_cell;

/* ---- Geometry ----
 *
 * Which cells are neighbours, and which are holes. Wherever one is taken, NULL is the classic
 * board. A hole holds no mine, counts towards no limit, and is MS_VOID in every board and view. A
 * geometry never changes, and games and batches keep a copy of their own. */

typedef struct ms_geometry ms_geometry;
typedef enum { MS_KING, MS_CROSS, MS_KNIGHT, MS_HEX, MS_OFFSETS, MS_TABLE } ms_pattern;
enum { MS_MAX_GEOMETRY_CELLS = 1 << 24 };

/* Zero it, then set what you need. A cell counts a neighbour once, and never itself or a hole. */
typedef struct {
    int32_t rows, cols;
    ms_pattern pattern; /* under MS_HEX, odd rows sit half a cell to the right */
    bool wrap_rows, wrap_cols;
    const uint8_t *holes;   /* a grid, not 0 at a hole; or NULL */
    const ms_cell *offsets; /* `count` of them, for MS_OFFSETS */
    const int32_t *table;   /* `count` cell numbers or -1 for each cell, for MS_TABLE */
    size_t count;
} ms_geometry_plan;

/* [any] The caller frees *geometry. MS_ERROR_CROWDED, MS_ERROR_ONE_WAY and MS_ERROR_CELL (for a
 * neighbour off the board) write the cell at fault, unless `fault` is NULL. */
MS_API int ms_geometry_new(const ms_geometry_plan *plan, ms_geometry **geometry, ms_cell *fault,
                           const ms_host *host);

/* [write] NULL is allowed. */
MS_API void ms_geometry_free(ms_geometry *geometry);

/* [read] Writes a cell's neighbours in ascending order, and returns how many, or an error. A NULL
 * geometry has no size, and is MS_ERROR_ARGUMENT. */
MS_API int ms_geometry_around(const ms_geometry *geometry, ms_cell cell, ms_cell around[8]);

/* Always start from ms_default_grid, so that fields added later get their defaults. */
typedef struct {
    int32_t rows, cols;
    const ms_geometry *geometry; /* of that size */
} ms_grid;

/* [any] The classic board of this size. */
MS_API ms_grid ms_default_grid(int32_t rows, int32_t cols);

/* [read] The grid of a geometry, which it borrows. NULL gives a grid of 0 by 0. */
MS_API ms_grid ms_geometry_grid(const ms_geometry *geometry);

/* ---- Boards ---- */

typedef struct {
    int32_t rows, cols, mines;
    uint64_t seed, index;
    ms_first_click first_click;
    ms_rule rule;
    bool no_guess;               /* only boards that ms_is_solvable; implies MS_CLICK_OPENING */
    const ms_geometry *geometry; /* of this size; not with MS_RULE_LOCAL */
    int32_t lives; /* the mines that end a game; 0 is 1, and only a game can have more */
    /* Unless both are MS_UNGRADED: only boards whose grade is in this range, which ends below
     * MS_GUESS. It implies MS_CLICK_OPENING, and does not go with no_guess. */
    ms_difficulty easiest, hardest;
} ms_options;

/* [any] Seed and index 0, a safe first click, the cascade rule. Always start from this, so that
 * options added later get their defaults. */
MS_API ms_options ms_default_options(int32_t rows, int32_t cols, int32_t mines);

/* [any] The most mines that fit around a first click at `start`, or an error. With NULL, the most
 * that a game can hold wherever it starts. */
MS_API int32_t ms_max_mines(const ms_options *options, const ms_cell *start);

/* [any] Writes a grid with 1 for a mine and 0 elsewhere. A NULL `start` protects no cell. */
MS_API int ms_place_mines(const ms_options *options, const ms_cell *start, uint8_t *mask,
                          const ms_host *host);

/* [any] Turns `count` 0/1 grids into boards. The two arrays must not overlap. */
MS_API int ms_count_neighbors(int32_t rows, int32_t cols, size_t count, const uint8_t *masks,
                              uint8_t *boards, const ms_host *host);

/* [any] Writes the `count` boards from options->index on. A NULL `start` protects no cell. */
MS_API int ms_generate(const ms_options *options, const ms_cell *start, size_t count,
                       uint8_t *boards, const ms_host *host);

typedef struct {
    int32_t bbbv, openings, islands;
} ms_metrics;

/* [any] Writes a board's 3BV, and its numbers of openings and islands. */
MS_API int ms_measure(int32_t rows, int32_t cols, const uint8_t *board, ms_metrics *metrics,
                      const ms_host *host);

/* ---- One game ---- */

typedef struct ms_game ms_game;
typedef enum { MS_MOVE_REVEAL = 0, MS_MOVE_FLAG = 1, MS_MOVE_CHORD = 2 } ms_move_kind;

typedef struct {
    ms_move_kind kind;
    int32_t row, col;
} ms_move;

/* [any] A game that lays its mines at the first reveal. The caller frees *game. */
MS_API int ms_game_new(const ms_options *options, ms_game **game);

/* [any] A game on a copy of `board`, which every reset replays, starting from `view` (NULL: all
 * hidden). It takes its mine count from the board. The caller frees *game. */
MS_API int ms_game_from_board(const ms_options *options, const uint8_t *board, const uint8_t *view,
                              ms_game **game);

/* [any] As ms_game_new, but continuing a stored position: `board` is NULL if the mines were not
 * laid, and `view` is NULL if all was hidden. The caller frees *game. */
MS_API int ms_game_resume(const ms_options *options, const uint8_t *board, const uint8_t *view,
                          ms_game **game);

/* [read] Without history, the copy's moves start from the present view. The caller frees *copy. */
MS_API int ms_game_copy(const ms_game *game, bool history, ms_game **copy);

/* [write] Ends the life of the game's grids too. NULL is allowed. */
MS_API void ms_game_free(ms_game *game);

/* [write] Each returns how many safe cells it opened, or an error. Moves allocate only when the
 * undo log has to double, and a reset keeps the log's memory. */
MS_API int32_t ms_game_reveal(ms_game *game, int32_t row, int32_t col, const ms_host *host);
MS_API int32_t ms_game_chord(ms_game *game, int32_t row, int32_t col, const ms_host *host);

/* [write] Each returns 1 if the cell is now flagged, 0 if not, or an error. */
MS_API int ms_game_set_flag(ms_game *game, int32_t row, int32_t col, bool on);
MS_API int ms_game_toggle_flag(ms_game *game, int32_t row, int32_t col);

/* [write] Takes back the last move; false if there is none. Taking back the first reveal takes up
 * the mines too, unless the board is fixed. */
MS_API bool ms_game_undo(ms_game *game);

/* [write] Lays other mines, as many, that fit every open cell. It is no move, and keeps the
 * history. MS_ERROR_ARGUMENT before the mines are laid, after the end, and under MS_RULE_LOCAL. */
MS_API int ms_game_redeal(ms_game *game, const uint8_t *board);

/* [write] Starts again with this seed and index. */
MS_API void ms_game_reset(ms_game *game, uint64_t seed, uint64_t index);

/* [read] The game owns these grids, which keep their addresses until it is freed. The board is NULL
 * while no mines are laid. */
MS_API const uint8_t *ms_game_view(const ms_game *game);
MS_API const uint8_t *ms_game_board(const ms_game *game);

/* [read] The view that the moves start from, or NULL if it is all hidden. The game owns it; it
 * lasts until the next reset. */
MS_API const uint8_t *ms_game_start_view(const ms_game *game);

/* [read] Plain values. A fixed board is one given to ms_game_from_board. The options' geometry is
 * the game's own. Open mines count as flags in mines_left, all but the fatal ones. */
MS_API ms_options ms_game_options(const ms_game *game);
MS_API bool ms_game_has_fixed_board(const ms_game *game);
MS_API ms_status ms_game_status(const ms_game *game);
MS_API int32_t ms_game_mines_left(const ms_game *game);
MS_API int32_t ms_game_safe_left(const ms_game *game);
MS_API int32_t ms_game_lives_left(const ms_game *game);

/* [read] Each returns how many there are, and writes the first `capacity` of them (so NULL and 0
 * just count): the effective moves, oldest first; the cells that the last [write] call changed. */
MS_API size_t ms_game_moves(const ms_game *game, ms_move *moves, size_t capacity);
MS_API size_t ms_game_changed(const ms_game *game, ms_cell *cells, size_t capacity);

/* ---- Many games in step ---- */

typedef struct ms_batch ms_batch;
typedef enum { MS_UNDEALT = 0, MS_DEALT = 1, MS_LOADED = 2 } ms_origin;

/* [any] `size` games, at least one. The k-th game in a slot is the ms_game of index
 * options->index + k * size + slot. The caller frees *batch. */
MS_API int ms_batch_new(const ms_options *options, size_t size, ms_batch **batch);

/* [any] A batch in a stored state: the indices, boards and views of another one. A loaded slot
 * must be given as all MS_HIDDEN, and loaded again. The caller frees *batch. */
MS_API int ms_batch_resume(const ms_options *options, size_t size, const uint64_t *indices,
                           const uint8_t *boards, const uint8_t *views, ms_batch **batch);

/* [write] Ends the life of the batch's arrays too. NULL is allowed. */
MS_API void ms_batch_free(ms_batch *batch);

/* [write] Reveals cell number actions[slot] in each game, and writes how many safe cells that
 * opened. A finished game ignores its action. All actions are checked before any game moves. */
MS_API int ms_batch_step(ms_batch *batch, const int64_t *actions, int32_t *opened,
                         const ms_host *host);

/* [write] As ms_batch_step, but a slot whose `where` is 0 sits out, with its action unchecked. NULL
 * is every slot. `fault` is as for a stack: it names the slot of a bad action, or of a failed deal.
 */
MS_API int ms_batch_step_where(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                               int32_t *opened, size_t *fault, const ms_host *host);

/* [write] Puts a position in each of `count` different slots; NULL is slots 0 to count - 1. There
 * are 1 or `count` boards, with any numbers of mines, and as many views or none (all hidden). Flags
 * load as hidden. A slot keeps its index, and deals as usual after its next reset. The grids must
 * not be the batch's own. `fault` is as for a stack. */
MS_API int ms_batch_load(ms_batch *batch, size_t count, const size_t *slots, const uint8_t *boards,
                         size_t board_count, const uint8_t *views, size_t view_count, size_t *fault,
                         const ms_host *host);

/* [read] An independent batch, or one slot as a game with no history; a loaded slot gives a game on
 * a fixed board. The caller frees *copy and *game. */
MS_API int ms_batch_copy(const ms_batch *batch, ms_batch **copy);
MS_API int ms_batch_game(const ms_batch *batch, size_t slot, ms_game **game);

/* [write] Starts the next game in each slot whose mask is not 0; with NULL, in every slot. */
MS_API void ms_batch_reset(ms_batch *batch, const uint8_t *mask, const ms_host *host);

/* [write] Starts the whole batch again, with this seed and first index. */
MS_API void ms_batch_reseed(ms_batch *batch, uint64_t seed, uint64_t index, const ms_host *host);

/* [read] The number of slots. */
MS_API size_t ms_batch_size(const ms_batch *batch);

/* [read] The options as last seeded. */
MS_API ms_options ms_batch_options(const ms_batch *batch);

/* [read] An entry or a grid for each slot. The batch owns these arrays, which keep their addresses
 * until it is freed. A status is an ms_status, and an origin an ms_origin. A board is all MS_HIDDEN
 * until it is dealt. */
MS_API const uint8_t *ms_batch_statuses(const ms_batch *batch);
MS_API const uint8_t *ms_batch_origins(const ms_batch *batch);
MS_API const int32_t *ms_batch_mines(const ms_batch *batch);
MS_API const int32_t *ms_batch_safe_left(const ms_batch *batch);
MS_API const uint64_t *ms_batch_indices(const ms_batch *batch);
MS_API const uint8_t *ms_batch_boards(const ms_batch *batch);
MS_API const uint8_t *ms_batch_views(const ms_batch *batch);

/* ---- The solver ----
 *
 * It sees a view and the total of mines. A flag counts as hidden, and MS_MINE as a known mine. A
 * view that no board fits is MS_ERROR_CONTRADICTION. MS_ERROR_TOO_HARD is its work limit, which
 * counts steps, so a call fails on every machine or on none. */

/* [any] Writes each cell's chance of a mine, which is exactly 0 or 1 only where that is certain. */
MS_API int ms_probabilities(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                            double *risks, const ms_host *host);

/* [any] Writes the best cell to open, and its chance of a mine. Returns 1, or 0 if there is nothing
 * to open, or an error. */
MS_API int ms_hint(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, ms_cell *cell,
                   double *risk, const ms_host *host);

/* [any] Writes `count` boards, each drawn evenly from those that fit the view. */
MS_API int ms_sample_boards(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                            uint64_t seed, size_t count, uint8_t *boards, const ms_host *host);

/* [any] Returns 1 if opening only certainly safe cells clears the board from `start`, 0 if not, or
 * an error. */
MS_API int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                          const ms_host *host);

typedef struct {
    const ms_cell *numbers, *safe, *mines; /* each in ascending order */
    size_t number_count, safe_count, mine_count;
    bool total; /* the total of mines is among its clues */
} ms_step;

/* [any] Says why a cell is safe, in the easiest steps that can; there are none if no cell is. It
 * starts from the open mines and the flags that it can prove right. Only the last step has safe
 * cells. The caller frees *steps. */
MS_API int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps,
                      size_t *count, const ms_host *host);

/* [write] NULL is allowed. */
MS_API void ms_steps_free(ms_step *steps);

/* [any] Plays the games from options->index on, as ms_hint would, and writes how many it won. The
 * rule must be MS_RULE_CASCADE. */
MS_API int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host);

/* [any] As ms_simulate, from `start` (NULL: where the player likes). Unless `won` is NULL, it also
 * writes whether each game was won. `fault` is as for a stack. */
MS_API int ms_simulate_from(const ms_options *options, const ms_cell *start, size_t games,
                            size_t *wins, bool *won, size_t *fault, const ms_host *host);

/* ---- Stacks ----
 *
 * Each call is [any], takes `count` grids that lie end to end, and answers for each as the single
 * call would. `total_count` and `start_count` are 1, for one value that serves all, or `count`.
 * After an error, *fault is the index of the first grid at fault, or `count` if it lies with none;
 * `fault` may be NULL. Memory beyond the result does not grow with the count. */

/* The risks are doubles or floats, as `risk_size` says. Either is 0 or 1 only where certain. */
MS_API int ms_stack_probabilities(ms_grid grid, size_t count, const uint8_t *views,
                                  const int32_t *totals, size_t total_count, void *risks,
                                  size_t risk_size, size_t *fault, const ms_host *host);

/* With nothing to open, the cell is (-1, -1) and the risk 1. */
MS_API int ms_stack_hint(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                         size_t total_count, ms_cell *cells, double *risks, size_t *fault,
                         const ms_host *host);

/* Writes `samples` boards for each view, all of them independent. Unless `safe` is NULL, it is a
 * grid for each view, and no board has a mine where that is not 0. */
MS_API int ms_stack_sample_boards(ms_grid grid, size_t count, const uint8_t *views,
                                  const int32_t *totals, size_t total_count, const uint8_t *safe,
                                  uint64_t seed, size_t samples, uint8_t *boards, size_t *fault,
                                  const ms_host *host);

MS_API int ms_stack_count_neighbors(ms_grid grid, size_t count, const uint8_t *masks,
                                    uint8_t *boards, size_t *fault, const ms_host *host);

/* Unless `views` is NULL, it measures what is still to be cleared in them. */
MS_API int ms_stack_measure(ms_grid grid, size_t count, const uint8_t *boards, const uint8_t *views,
                            ms_metrics *metrics, size_t *fault, const ms_host *host);

MS_API int ms_stack_is_solvable(ms_grid grid, size_t count, const uint8_t *boards,
                                const ms_cell *starts, size_t start_count, bool *solvable,
                                size_t *fault, const ms_host *host);

/* Writes the lowest ms_difficulty that clears each board. */
MS_API int ms_stack_grade(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                          size_t start_count, uint8_t *grades, size_t *fault, const ms_host *host);

/* Writes MS_PLANES grids for each view. Plane k has `one` where the view has code k, with flags on
 * the plane of MS_HIDDEN and holes on none, and zero bytes elsewhere. Items have 1, 2, 4 or 8
 * bytes, and are aligned. */
enum { MS_PLANES = MS_HIDDEN + 1 };
MS_API int ms_stack_one_hot(ms_grid grid, size_t count, const uint8_t *views, const void *one,
                            size_t item_size, void *planes, size_t *fault, const ms_host *host);

/* Opens a cell in each of the caller's views, with its cascade, at the cost of what it opens.
 * Writes how many safe cells that was, and whether it hit a mine. After an error no view has
 * changed: to that end it keeps 16 bytes for each run of 64 cells that a cascade touches.
 *
 * It checks only what it opens, and not that each number is right. A mask of mines given as a
 * board, a cascade that meets a mine, and an unknown code in an opened cell are MS_ERROR_BOARD. */
MS_API int ms_stack_reveal(ms_grid grid, size_t count, const uint8_t *boards, uint8_t *views,
                           const ms_cell *cells, int32_t *opened, bool *hit_mine, size_t *fault,
                           const ms_host *host);

#ifdef __cplusplus
}
#endif
#endif
