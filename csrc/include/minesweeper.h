/* A Minesweeper engine, for C11 and C++.
 *
 * Terms
 *   grid    rows * cols bytes, row by row. The cell at (row, col) has the number row * cols + col.
 *   board   a grid that holds the truth: MS_MINE, or the number of mines around the cell.
 *   view    a grid that holds what the player sees: a board's codes where cells are open, and
 *           MS_HIDDEN or MS_FLAG elsewhere.
 *   mask    a grid that holds 1 for a mine and 0 elsewhere.
 *   stack   several grids of one size, end to end in one array.
 *   deal    to make a board. A seed and an index give the same board on every platform and in every
 *           release; one seed has 2**64 boards, and the index chooses among them.
 *
 * Errors
 *   A function that can fail returns a negative ms_error. It has then changed nothing, though an
 *   output array may be partly written. The engine never prints or aborts.
 *
 * Memory
 *   You own every array that you pass, and the engine keeps no pointer to it. Arrays must have the
 *   stated length, and a pointer may be NULL only where a comment says so. What a function creates
 *   you free with the matching _free function, which also accepts NULL.
 *
 * Threads
 *   The engine starts no threads and has no shared state. Each function is marked:
 *   [any]    safe from any thread at any time;
 *   [read]   may run at the same time as other [read] calls on the same object;
 *   [write]  must not run at the same time as any other call on the same object.
 *
 * Names that start with ms_ or MS_ are those of this header. The library's other symbols start with
 * msi_, and are private. */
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

/* [any] The version of the library that is linked, such as "0.3.0". The string is static. */
MS_API const char *ms_version(void);

/* ---- Cells and errors ---- */

/* The codes in a grid. 0 to 8 are the number of mines among a cell's neighbours. */
enum {
    MS_MINE = 9, /* in a view, a mine that was opened */
    MS_HIDDEN = 10,
    MS_FLAG = 11,
    MS_VOID = 12, /* a hole in a geometry: the cell is not there */
    MS_SAFE = 13  /* a cell that holds no mine and shows no number; no batch takes it */
};

enum { MS_MAX_CELLS = 1 << 30, MS_MAX_NEIGHBORS = 8 };

typedef struct {
    int32_t row, col;
} ms_cell;

/* These numbers never change. */
typedef enum {
    MS_OK = 0,
    MS_ERROR_ARGUMENT = -1,      /* an option is unknown, or does not go with the others */
    MS_ERROR_SIZE = -2,          /* too few or too many cells, or not the geometry's size */
    MS_ERROR_MINES = -3,         /* the number of mines does not fit */
    MS_ERROR_CELL = -4,          /* a cell is off the board, or a start is on a hole */
    MS_ERROR_BOARD = -5,         /* a board has an unknown code or a wrong number */
    MS_ERROR_VIEW = -6,          /* a view has an unknown code, or disagrees with its board */
    MS_ERROR_MEMORY = -7,        /* an allocation failed */
    MS_ERROR_INTERRUPTED = -8,   /* the host asked the call to stop */
    MS_ERROR_CONTRADICTION = -9, /* no board fits a view */
    MS_ERROR_TOO_HARD = -10,     /* the solver reached its work limit */
    MS_ERROR_CROWDED = -11,      /* a geometry gives a cell more than MS_MAX_NEIGHBORS */
    MS_ERROR_ONE_WAY = -12       /* a geometry has neighbours that are not mutual */
} ms_error;

/* [any] A sentence for an error. The string is static. */
MS_API const char *ms_error_message(int error);

/* ---- The host ----
 *
 * The last argument of a call that may take long is an ms_host. Through it your program can stop
 * the call, and lend it threads. Pass NULL for neither, or zero it and set what you have. */

typedef void (*ms_task)(void *job, int part);

typedef struct {
    /* Called often, from any thread of the call. Return true to end it with MS_ERROR_INTERRUPTED.
     */
    bool (*interrupted)(void *context);
    /* Must call task(job, part) once for each part from 0 to parts - 1, on any threads, and return
     * when all have ended. A thread that runs a part needs 32 kB of call stack. */
    void (*run_parts)(void *context, ms_task task, void *job, int parts);
    /* The most parts that a call is split into. Small calls are not split, and no result depends on
     * this number. */
    int threads;
    void *context;
} ms_host;

/* ---- Geometry ----
 *
 * A geometry says which cells are neighbours, and which are holes. Wherever one is taken, NULL is
 * the classic board, on which a cell's neighbours are the eight around it. A hole holds no mine and
 * is MS_VOID in every board and view. A geometry never changes, and a game or a batch keeps a copy
 * of its own, so you may free yours. */

typedef struct ms_geometry ms_geometry;

typedef enum {
    MS_KING,    /* the eight cells around */
    MS_CROSS,   /* the four at the sides */
    MS_KNIGHT,  /* a knight's moves in chess */
    MS_HEX,     /* hexagons, with odd rows half a cell to the right */
    MS_OFFSETS, /* the plan's `offsets` */
    MS_TABLE    /* the plan's `table` */
} ms_pattern;

enum { MS_MAX_GEOMETRY_CELLS = 1 << 24 };

/* Zero it, then set what you need. A cell counts a neighbour once, and never itself or a hole. */
typedef struct {
    int32_t rows, cols;
    ms_pattern pattern;
    bool wrap_rows, wrap_cols; /* join the top to the bottom; the left to the right */
    const uint8_t *holes;      /* a grid that is not 0 at a hole; or NULL */
    const ms_cell *offsets;    /* `count` distances from a cell to its neighbours */
    const int32_t *table;      /* `count` entries for each cell: a neighbour's number, or -1 */
    size_t count;
} ms_geometry_plan;

/* [any] Creates *geometry. After MS_ERROR_CROWDED, MS_ERROR_ONE_WAY or MS_ERROR_CELL (a neighbour
 * off the board), *fault is the cell at fault. `fault` may be NULL. */
MS_API int ms_geometry_new(const ms_geometry_plan *plan, ms_geometry **geometry, ms_cell *fault,
                           const ms_host *host);

/* [write] */
MS_API void ms_geometry_free(ms_geometry *geometry);

/* [read] Writes a cell's neighbours in ascending order, and returns how many, or an error. A NULL
 * geometry has no size, so here it is MS_ERROR_ARGUMENT. */
MS_API int ms_geometry_around(const ms_geometry *geometry, ms_cell cell,
                              ms_cell around[MS_MAX_NEIGHBORS]);

/* The size and the geometry of some grids. Get one from either function below, so that fields added
 * in later releases have their defaults. */
typedef struct {
    int32_t rows, cols;
    const ms_geometry *geometry; /* of that size, or NULL */
} ms_grid;

/* [any] The classic board of this size. */
MS_API ms_grid ms_default_grid(int32_t rows, int32_t cols);

/* [read] The size of a geometry, with a pointer to it. NULL gives 0 by 0. */
MS_API ms_grid ms_geometry_grid(const ms_geometry *geometry);

/* ---- Options ---- */

/* Which cells are kept free of mines. */
typedef enum {
    MS_CLICK_ANY = 0,    /* none */
    MS_CLICK_SAFE = 1,   /* the first cell that is opened */
    MS_CLICK_OPENING = 2 /* that cell and its neighbours */
} ms_first_click;

/* What a reveal opens besides its own cell. */
typedef enum {
    MS_RULE_CASCADE = 0, /* the usual game: a zero opens its neighbours, and so on outward */
    MS_RULE_LOCAL = 1,   /* only some cells beside it */
    MS_RULE_SINGLE = 2   /* nothing */
} ms_rule;

/* How hard something is to deduce. A clue is an open number, or the total of mines. A step decides
 * some cells from some clues taken together. */
typedef enum {
    MS_UNGRADED = 0,
    MS_EASY = 1,    /* steps of one clue suffice */
    MS_MEDIUM = 2,  /* of two */
    MS_HARD = 3,    /* of three */
    MS_EXTREME = 4, /* of any number */
    MS_GUESS = 5    /* no steps suffice */
} ms_difficulty;

/* Start from ms_default_options, so that options added in later releases have their defaults. */
typedef struct {
    int32_t rows, cols, mines;
    uint64_t seed, index;
    ms_first_click first_click;
    ms_rule rule;
    /* Deal only boards that can be cleared without a guess. It implies MS_CLICK_OPENING. */
    bool no_guess;
    /* NULL, or a geometry of this size. It does not go with MS_RULE_LOCAL. */
    const ms_geometry *geometry;
    /* How many opened mines end a game; 0 counts as 1. Only an ms_game can have more than one. */
    int32_t lives;
    /* Unless both are MS_UNGRADED, deal only boards whose grade lies in this range, which must end
     * below MS_GUESS. It implies MS_CLICK_OPENING, and does not go with no_guess. */
    ms_difficulty easiest, hardest;
} ms_options;

/* [any] The classic game, with seed 0, index 0, a safe first click and the cascade rule. */
MS_API ms_options ms_default_options(int32_t rows, int32_t cols, int32_t mines);

/* [any] The most mines that fit if the first click is at `start`, or an error. With NULL, the most
 * that fit wherever it is. */
MS_API int32_t ms_max_mines(const ms_options *options, const ms_cell *start);

/* ---- Boards ---- */

/* [any] Deals `count` boards as a stack, from options->index on. `start` is the first click, which
 * options->first_click protects; NULL protects no cell. */
MS_API int ms_generate(const ms_options *options, const ms_cell *start, size_t count,
                       uint8_t *boards, const ms_host *host);

/* [any] As ms_generate, but each board may have its own number of mines and its own start, and
 * options->mines is not used. `mine_count` is 1 or `count`. `start_count` is 1 or `count`, or 0 to
 * protect no cell. `fault` is as for a stack. */
MS_API int ms_generate_each(const ms_options *options, size_t count, const int32_t *mines,
                            size_t mine_count, const ms_cell *starts, size_t start_count,
                            uint8_t *boards, size_t *fault, const ms_host *host);

/* [any] Writes the mask of the first board that ms_generate would deal. */
MS_API int ms_place_mines(const ms_options *options, const ms_cell *start, uint8_t *mask,
                          const ms_host *host);

/* [any] Turns a stack of `count` masks into boards. The two arrays must not overlap. */
MS_API int ms_count_neighbors(int32_t rows, int32_t cols, size_t count, const uint8_t *masks,
                              uint8_t *boards, const ms_host *host);

typedef struct {
    int32_t bbbv;     /* 3BV: the fewest reveals that clear the board */
    int32_t openings; /* groups of zeros that touch */
    int32_t islands;  /* groups of numbers that touch each other, but no zero */
} ms_metrics;

/* [any] Measures how much work a board is. */
MS_API int ms_measure(int32_t rows, int32_t cols, const uint8_t *board, ms_metrics *metrics,
                      const ms_host *host);

/* ---- One game ---- */

typedef struct ms_game ms_game;
typedef enum { MS_PLAYING = 0, MS_WON = 1, MS_LOST = 2 } ms_status;
typedef enum { MS_MOVE_REVEAL = 0, MS_MOVE_FLAG = 1, MS_MOVE_CHORD = 2 } ms_move_kind;

typedef struct {
    ms_move_kind kind;
    int32_t row, col;
} ms_move;

/* What a move did: the first of these that is true. Those before MS_HIT_MINE changed nothing. */
typedef enum {
    MS_GAME_OVER = 0,        /* it came after the end */
    MS_HOLE = 1,             /* it was on a hole */
    MS_ALREADY_OPEN = 2,     /* a reveal or a flag on an open cell */
    MS_UNDER_FLAG = 3,       /* a reveal on a flagged cell */
    MS_NOT_A_NUMBER = 4,     /* a chord on a cell that does not show 0 to 8 */
    MS_WRONG_FLAG_COUNT = 5, /* a chord with too few or too many flags around it */
    MS_NOTHING_TO_OPEN = 6,  /* a chord with no hidden neighbour */
    MS_HIT_MINE = 7,         /* it opened a mine, whether or not a life is left */
    MS_OPENED = 8,
    MS_FLAGGED = 9,
    MS_UNFLAGGED = 10
} ms_effect;

/* A cell that a move changed, the code that it shows, and its wave, from 0. */
typedef struct {
    int32_t row, col, code, wave;
} ms_change;

/* [any] Creates a game that deals its board at the first reveal. */
MS_API int ms_game_new(const ms_options *options, ms_game **game);

/* [any] Creates a game that deals its board at once, as ms_generate does for `start`, and opens
 * that cell. This is no move, so undo does not take it back, and each reset does the same on its
 * board. A start does not go with MS_CLICK_ANY. With NULL, this is ms_game_new. */
MS_API int ms_game_new_at(const ms_options *options, const ms_cell *start, ms_game **game,
                          const ms_host *host);

/* [any] Creates a game on a fixed board: a copy of `board`, which every reset plays again. It
 * starts from `view`, or with NULL from all cells hidden. options->mines is not used. */
MS_API int ms_game_from_board(const ms_options *options, const uint8_t *board, const uint8_t *view,
                              ms_game **game);

/* [any] As ms_game_new, but it goes on from a position that you stored. `board` is NULL if none was
 * dealt yet, and `view` is NULL if all cells were hidden. */
MS_API int ms_game_resume(const ms_options *options, const uint8_t *board, const uint8_t *view,
                          ms_game **game);

/* [any] The same for ms_game_new_at. A start needs a board, and a view in which it is open. */
MS_API int ms_game_resume_at(const ms_options *options, const ms_cell *start, const uint8_t *board,
                             const uint8_t *view, ms_game **game);

/* [read] Creates *copy. Without `history`, the copy cannot undo the moves made so far. */
MS_API int ms_game_copy(const ms_game *game, bool history, ms_game **copy);

/* [write] The game's view and board are freed with it. */
MS_API void ms_game_free(ms_game *game);

/* [write] A reveal opens a cell. A chord on an open number that has as many flags around it opens
 * its other neighbours. Each returns how many safe cells it opened, or an error. A move allocates
 * only when the undo log has to double. */
MS_API int32_t ms_game_reveal(ms_game *game, int32_t row, int32_t col, const ms_host *host);
MS_API int32_t ms_game_chord(ms_game *game, int32_t row, int32_t col, const ms_host *host);

/* [write] Each returns 1 if the cell is now flagged, 0 if it is not, or an error. */
MS_API int ms_game_set_flag(ms_game *game, int32_t row, int32_t col, bool on);
MS_API int ms_game_toggle_flag(ms_game *game, int32_t row, int32_t col);

/* [write] Makes a reveal or a chord, or toggles a flag. Returns its ms_effect, or an error. */
MS_API int ms_game_apply(ms_game *game, ms_move move, const ms_host *host);

/* [write] Takes back the last move, even after the end. Returns false if there is none. Taking back
 * the first reveal also discards the board, unless that is fixed. */
MS_API bool ms_game_undo(ms_game *game);

/* [write] Moves the mines in the middle of a game. The new board must have as many mines, and agree
 * with every open cell. This is no move, so undo does not take it back. It is MS_ERROR_ARGUMENT
 * before a board is dealt, after the end, and under MS_RULE_LOCAL. */
MS_API int ms_game_redeal(ms_game *game, const uint8_t *board);

/* [write] Starts again with this seed and index. The undo log keeps its memory. It can fail only in
 * a game that has a start, since that deals here. */
MS_API int ms_game_restart(ms_game *game, uint64_t seed, uint64_t index, const ms_host *host);

/* [write] ms_game_restart for a game without a start. In one that has a start, an error would go
 * unreported, and leave the game as it was. */
MS_API void ms_game_reset(ms_game *game, uint64_t seed, uint64_t index);

/* [read] The game owns these two grids and keeps them up to date. Their addresses stay the same
 * until it is freed. The board is NULL until it is dealt. */
MS_API const uint8_t *ms_game_view(const ms_game *game);
MS_API const uint8_t *ms_game_board(const ms_game *game);

/* [read] The view before the game's first move, or NULL if all cells were hidden. The game owns it,
 * and it is valid until the next reset. */
MS_API const uint8_t *ms_game_start_view(const ms_game *game);

/* [read] Whether the game has a start. If so, writes it. */
MS_API bool ms_game_start_cell(const ms_game *game, ms_cell *start);

/* [read] The options, whose geometry is the game's own copy. */
MS_API ms_options ms_game_options(const ms_game *game);

/* [read] Whether it was made by ms_game_from_board. */
MS_API bool ms_game_has_fixed_board(const ms_game *game);

/* [read] A game is won when every safe cell is open, and lost with its last life. */
MS_API ms_status ms_game_status(const ms_game *game);

/* [read] The mines, less the flags and the opened mines that did not end the game. It may be
 * negative. */
MS_API int32_t ms_game_mines_left(const ms_game *game);

/* [read] The safe cells still to open; the lives that are left. */
MS_API int32_t ms_game_safe_left(const ms_game *game);
MS_API int32_t ms_game_lives_left(const ms_game *game);

/* [read] The moves that changed something, oldest first. Returns how many there are, and writes the
 * first `capacity` of them; so NULL and 0 only count. */
MS_API size_t ms_game_moves(const ms_game *game, ms_move *moves, size_t capacity);

/* [read] In the same way, the cells that the last [write] call changed, in ascending order: those
 * to draw again. */
MS_API size_t ms_game_changed(const ms_game *game, ms_cell *cells, size_t capacity);

/* [read] In the same way, those cells in waves, for drawing a cascade as it spreads; none unless
 * the last [write] call was a move. Wave 0 is the move's cell, or a chord's hidden neighbours. Each
 * later wave is the other changed cells beside a zero of the wave before; under MS_RULE_LOCAL, wave
 * 1 is all the rest. They come wave by wave, each in ascending order. It needs time and memory in
 * proportion to the cells changed, and may return MS_ERROR_MEMORY. */
MS_API int32_t ms_game_waves(const ms_game *game, ms_change *changes, size_t capacity);

/* ---- Many games at once ----
 *
 * A batch has a number of slots, each of which holds one game. A step makes one reveal in each.
 * There are no flags, lives or undo. */

typedef struct ms_batch ms_batch;

/* Where a slot's board came from. */
typedef enum { MS_UNDEALT = 0, MS_DEALT = 1, MS_LOADED = 2 } ms_origin;

/* [any] Creates a batch of `size` slots, at least one. The k-th game in a slot, from 0, is the
 * ms_game of index options->index + k * size + slot. */
MS_API int ms_batch_new(const ms_options *options, size_t size, ms_batch **batch);

/* [any] Creates a batch from the indices, boards and views that you stored of another. Give a slot
 * that was MS_LOADED as all MS_HIDDEN, and load it again. Every slot must have options->mines. */
MS_API int ms_batch_resume(const ms_options *options, size_t size, const uint64_t *indices,
                           const uint8_t *boards, const uint8_t *views, ms_batch **batch);

/* [read] Creates *copy. */
MS_API int ms_batch_copy(const ms_batch *batch, ms_batch **copy);

/* [read] Creates *game from one slot, with no moves to undo. A loaded slot's board is fixed. */
MS_API int ms_batch_game(const ms_batch *batch, size_t slot, ms_game **game);

/* [write] The batch's arrays are freed with it. */
MS_API void ms_batch_free(ms_batch *batch);

/* [write] Reveals the cell of number actions[slot] in each slot, and writes to opened[slot] how
 * many safe cells that opened. A finished game ignores its action. All actions are checked before
 * any game moves. */
MS_API int ms_batch_step(ms_batch *batch, const int64_t *actions, int32_t *opened,
                         const ms_host *host);

/* [write] As ms_batch_step, but a slot whose `where` is 0 makes no move, and its action is not
 * checked. A NULL `where` moves all. After an error, *fault is the slot of the bad action or of the
 * failed deal, or else the size. `fault` may be NULL. */
MS_API int ms_batch_step_where(ms_batch *batch, const int64_t *actions, const uint8_t *where,
                               int32_t *opened, size_t *fault, const ms_host *host);

/* [write] Puts positions of your own in `count` different slots; a NULL `slots` means the first
 * `count`. `board_count` is 1 or `count`, and the boards may have any numbers of mines.
 * `view_count` is 1 or `count`, or 0 for all cells hidden. Flags load as hidden. The grids must not
 * be the batch's own. A slot keeps its index, and deals as usual after its next reset. `fault` is
 * as for a stack. */
MS_API int ms_batch_load(ms_batch *batch, size_t count, const size_t *slots, const uint8_t *boards,
                         size_t board_count, const uint8_t *views, size_t view_count, size_t *fault,
                         const ms_host *host);

/* [write] Starts the next game in each slot whose `mask` is not 0; with NULL, in every slot. A
 * batch never does this by itself. */
MS_API void ms_batch_reset(ms_batch *batch, const uint8_t *mask, const ms_host *host);

/* [write] Sets the number of mines in the later games of each slot whose `mask` is not 0; with
 * NULL, of every slot. It interrupts no game: the number holds from the slot's next reset on.
 * `mine_count` is 1, or the batch's size for a number for each slot, chosen or not. After
 * MS_ERROR_MINES, *fault is the first chosen slot whose number does not fit. `fault` may be NULL.
 */
MS_API int ms_batch_set_mines(ms_batch *batch, const uint8_t *mask, const int32_t *mines,
                              size_t mine_count, size_t *fault);

/* [write] Starts the whole batch again, with this seed and first index. */
MS_API void ms_batch_reseed(ms_batch *batch, uint64_t seed, uint64_t index, const ms_host *host);

/* [read] The number of slots; the options, with the seed and the index that were last given, and
 * the mines that the batch was created with. */
MS_API size_t ms_batch_size(const ms_batch *batch);
MS_API ms_options ms_batch_options(const ms_batch *batch);

/* [read] Arrays with an entry or a grid for each slot. The batch owns them and keeps them up to
 * date, and their addresses stay the same until it is freed. A status is an ms_status, and an
 * origin an ms_origin. A board is all MS_HIDDEN until it is dealt. */
MS_API const uint8_t *ms_batch_statuses(const ms_batch *batch);
MS_API const uint8_t *ms_batch_origins(const ms_batch *batch);
MS_API const int32_t *ms_batch_mines(const ms_batch *batch);      /* of its present game */
MS_API const int32_t *ms_batch_next_mines(const ms_batch *batch); /* of its later games */
MS_API const int32_t *ms_batch_safe_left(const ms_batch *batch);
MS_API const uint64_t *ms_batch_indices(const ms_batch *batch);
MS_API const uint8_t *ms_batch_boards(const ms_batch *batch);
MS_API const uint8_t *ms_batch_views(const ms_batch *batch);

/* ---- The solver ----
 *
 * The solver sees a view and the total of mines, never the board. A flag counts as hidden, and
 * MS_MINE as a known mine. Every board that fits the view is taken as equally likely, which is not
 * so under MS_RULE_LOCAL; a view that none fits is MS_ERROR_CONTRADICTION.
 *
 * Its answers are exact, or it gives up with MS_ERROR_TOO_HARD. That limit counts work and not
 * time, so a call fails on every machine or on none. */

/* In place of the total of mines: it is not known, so it is no clue, and every layout that fits the
 * numbers is equally likely. A hint needs the total. */
enum { MS_NO_TOTAL = INT32_MIN };

/* [any] Writes each cell's risk: its chance of holding a mine. That is exactly 0 or 1 only where it
 * is certain. */
MS_API int ms_probabilities(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                            double *risks, const ms_host *host);

/* [any] Writes the best cell to open, and its risk. It is a safe cell if any is certain. A guess is
 * chosen to win the game, and is a flagged cell only if all the others are certainly mines. Returns
 * 1, or 0 if there is nothing to open, or an error. */
MS_API int ms_hint(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, ms_cell *cell,
                   double *risk, const ms_host *host);

/* [any] Writes a stack of `count` boards, each drawn evenly from those that fit the view. */
MS_API int ms_sample_boards(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines,
                            uint64_t seed, size_t count, uint8_t *boards, const ms_host *host);

/* [any] Returns 1 if `start` clears the board without a guess, 0 if not, or an error. */
MS_API int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                          const ms_host *host);

/* What one clue says just before a step: that these undecided cells hold so many mines.
 *
 * The signs give the step's argument. A cell's weight is the sum of the signs of the clues that
 * hold it. The slack is the sum of the positive weights, less the sum of sign * mines. A cell whose
 * weight is above the slack is a mine, and one whose weight is below minus the slack is safe. */
typedef struct {
    ms_cell cell;   /* of the number; (-1, -1) for the total of mines */
    int32_t number; /* what that cell shows, or the total */
    int32_t mines;
    int32_t sign;             /* +1 or -1; 0 in every clue of a step that has no such argument */
    const ms_cell *undecided; /* in ascending order */
    size_t undecided_count;
} ms_clue;

/* One step of an explanation. Each list is in ascending order. */
typedef struct {
    const ms_cell *numbers;      /* the open cells among its clues */
    const ms_cell *safe, *mines; /* the cells that it decides */
    size_t number_count, safe_count, mine_count;
    bool total;           /* the total of mines is among its clues */
    const ms_clue *clues; /* its numbers, and then the total if it is used */
    size_t clue_count;
} ms_step;

/* [any] Says why some cell is safe, in the easiest steps that can; *count is 0 if no cell is. It
 * starts from the open mines, and the flags that it can prove right. Only the last step has safe
 * cells, and each earlier one proves a mine that a later one needs. Creates *steps. */
MS_API int ms_explain(ms_grid grid, const uint8_t *view, int32_t mines, ms_step **steps,
                      size_t *count, const ms_host *host);

/* [any] As ms_explain, but the steps decide every cell that can be decided, mine or safe, among
 * those where the grid `wanted` is not 0. A flag on such a cell counts as hidden. Each step decides
 * a wanted cell, or one that a later step needs. A NULL `wanted` is ms_explain. */
MS_API int ms_explain_cells(ms_grid grid, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                            ms_step **steps, size_t *count, const ms_host *host);

/* [write] Frees the steps, with their lists. */
MS_API void ms_steps_free(ms_step *steps);

/* [any] Plays `games` games by ms_hint's advice, from options->index on, and writes how many it
 * won. The rule must be MS_RULE_CASCADE. */
MS_API int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host);

/* [any] As ms_simulate, with the first click at `start`; with NULL the player chooses. Unless `won`
 * is NULL, it also writes whether each game was won. `fault` is as for a stack. */
MS_API int ms_simulate_from(const ms_options *options, const ms_cell *start, size_t games,
                            size_t *wins, bool *won, size_t *fault, const ms_host *host);

/* Arrays with an entry for each simulated game. Any of them may be NULL. */
typedef struct {
    bool *won;
    int32_t *safe_left; /* the safe cells that were still hidden at the end */
    int32_t *guesses;   /* the clicks, after the first, on a cell that was not certainly safe */
    int32_t *stuck_at; /* the safe cells that were hidden at the first guess; 0 if there was none */
} ms_records;

/* [any] As ms_simulate_from, and it fills in the records. */
MS_API int ms_simulate_records(const ms_options *options, const ms_cell *start, size_t games,
                               size_t *wins, const ms_records *records, size_t *fault,
                               const ms_host *host);

/* ---- Judging moves ---- */

/* What the player could know about a cell before opening it. */
typedef enum {
    MS_PROVEN = 0,         /* it is certainly safe */
    MS_FORCED_GUESS = 1,   /* it is uncertain, and no cell is certainly safe */
    MS_NEEDLESS_GUESS = 2, /* it is uncertain, although some cell is certainly safe */
    MS_BLUNDER = 3,        /* it is certainly a mine */
    MS_WASTED = 4,         /* it is open, flagged or a hole, so the move does nothing */
    MS_UNJUDGED = 5        /* in a review: a flag, or too hard a position; its risks are NaN */
} ms_verdict;

typedef struct {
    ms_verdict verdict;
    /* Of proving the cell; for a needless guess, of the easiest safe cell; otherwise MS_GUESS. */
    ms_difficulty difficulty;
    double risk;
    double least_risk; /* of any hidden or flagged cell; 1 if there is none */
} ms_judgement;

/* [read] Judges each of the game's moves on the view that the player had before it. `judgements`
 * has room for every move. A protected first click is MS_PROVEN and MS_EASY, and a chord is judged
 * as the riskiest cell that it clicked. Under MS_RULE_LOCAL it is MS_ERROR_ARGUMENT. */
MS_API int ms_game_review(const ms_game *game, ms_judgement *judgements, const ms_host *host);

/* [any] Writes the chance of winning the game by opening a cell next, for each cell where the grid
 * `wanted` is not 0, and NaN elsewhere and on open cells. NULL wants every hidden or flagged cell.
 * If the endgame search covers the position, the chances are those of perfect play and *exact is
 * true. Otherwise the player of ms_simulate plays on from each cell, on the same `games` boards
 * drawn from `seed`.
 */
MS_API int ms_win_chances(ms_grid grid, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                          size_t games, uint64_t seed, double *chances, bool *exact,
                          const ms_host *host);

/* ---- Advice for a game ----
 *
 * An adviser follows one game. It answers as the solver does for the game's view, total and
 * geometry, and also knows that a protected first click is safe. Make your moves on the game as
 * usual: the adviser finds out what has changed when you next ask it.
 *
 * Each call that asks is [write] on the adviser, and [read] on its game. */

typedef struct ms_adviser ms_adviser;

/* [any] Creates *adviser. It keeps the pointer to the game, so do not ask it after the game is
 * freed. The first hint that needs the solver allocates about 30 bytes for each cell. */
MS_API int ms_adviser_new(const ms_game *game, ms_adviser **adviser);

/* [write] It may be freed before its game or after it. */
MS_API void ms_adviser_free(ms_adviser *adviser);

/* As ms_hint, and with the same guesses; but of several safe cells it may name another. It keeps
 * what it has deduced, so most hints take a time that does not depend on the size of the board.
 * After an undo or a reset it reads the whole view again. Before a protected first click it names
 * the cell where ms_simulate starts, unless that has a flag. Under MS_RULE_LOCAL the risk of a
 * guess is NaN. */
MS_API int ms_adviser_hint(ms_adviser *adviser, ms_cell *cell, double *risk, const ms_host *host);

/* As ms_probabilities. Before a protected first click every risk is 0. Under MS_RULE_LOCAL the
 * risks are not known, and it is MS_ERROR_ARGUMENT. */
MS_API int ms_adviser_probabilities(ms_adviser *adviser, double *risks, const ms_host *host);

/* As ms_explain. Creates *steps. */
MS_API int ms_adviser_explain(ms_adviser *adviser, ms_step **steps, size_t *count,
                              const ms_host *host);

/* As ms_explain_cells. Creates *steps. */
MS_API int ms_adviser_explain_cells(ms_adviser *adviser, const uint8_t *wanted, ms_step **steps,
                                    size_t *count, const ms_host *host);

/* ---- Pencil puzzles ---- */

/* [any] Writes `count` puzzles, from options->index on, as a stack of views and a stack of their
 * boards. A view shows some scattered numbers and hides all else, and exactly one board fits it;
 * without `total`, even if the total of mines is not known. Its grade lies from options->easiest to
 * options->hardest (MS_UNGRADED for both is any), and it has no number to spare. The first click
 * and the rule play no part. A request that cannot be met, or of more than 2**14 cells, is
 * MS_ERROR_TOO_HARD. `fault` is as for a stack. */
MS_API int ms_pencil_puzzles(const ms_options *options, bool total, size_t count, uint8_t *views,
                             uint8_t *boards, size_t *fault, const ms_host *host);

/* ---- Stacks ----
 *
 * Each of these is [any]. It takes a stack of `count` grids on any geometry, and answers for each
 * as the call on one grid would. Its memory, beyond the result, does not grow with the count.
 *
 * `total_count` and `start_count` say how many totals of mines or starts you pass: 1 for all the
 * grids, or `count` for one each. After an error, *fault is the index of the first grid at fault,
 * or `count` if no grid is to blame. `fault` may be NULL. */

/* `risk_size` is sizeof(double) or sizeof(float), and says which `risks` holds. */
MS_API int ms_stack_probabilities(ms_grid grid, size_t count, const uint8_t *views,
                                  const int32_t *totals, size_t total_count, void *risks,
                                  size_t risk_size, size_t *fault, const ms_host *host);

/* Where there is nothing to open, the cell is (-1, -1) and the risk is 1. */
MS_API int ms_stack_hint(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                         size_t total_count, ms_cell *cells, double *risks, size_t *fault,
                         const ms_host *host);

/* Writes `samples` boards for each view, all of them independent. `safe` is NULL, or a grid for
 * each view; then no board has a mine where that grid is not 0. */
MS_API int ms_stack_sample_boards(ms_grid grid, size_t count, const uint8_t *views,
                                  const int32_t *totals, size_t total_count, const uint8_t *safe,
                                  uint64_t seed, size_t samples, uint8_t *boards, size_t *fault,
                                  const ms_host *host);

MS_API int ms_stack_count_neighbors(ms_grid grid, size_t count, const uint8_t *masks,
                                    uint8_t *boards, size_t *fault, const ms_host *host);

/* `views` is NULL, or a view of each board; then only what is still closed in it is measured. */
MS_API int ms_stack_measure(ms_grid grid, size_t count, const uint8_t *boards, const uint8_t *views,
                            ms_metrics *metrics, size_t *fault, const ms_host *host);

MS_API int ms_stack_is_solvable(ms_grid grid, size_t count, const uint8_t *boards,
                                const ms_cell *starts, size_t start_count, bool *solvable,
                                size_t *fault, const ms_host *host);

/* Writes each board's grade: the lowest ms_difficulty whose steps clear it from its start. */
MS_API int ms_stack_grade(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                          size_t start_count, uint8_t *grades, size_t *fault, const ms_host *host);

/* As ms_stack_grade, from a start or from a view of each board: one of `starts` and `views` must be
 * NULL. Without `total`, the player does not know the total of mines. */
MS_API int ms_stack_grade_from(ms_grid grid, size_t count, const uint8_t *boards,
                               const ms_cell *starts, size_t start_count, const uint8_t *views,
                               bool total, uint8_t *grades, size_t *fault, const ms_host *host);

/* Finds all that each view proves, without opening a cell. `cells` gets the view, with MS_MINE or
 * MS_SAFE in each hidden or flagged cell that is proved. `difficulties` gets, for such a cell, the
 * lowest ms_difficulty whose steps decide it; MS_GUESS for any other hidden or flagged cell; and 0
 * for the rest. */
MS_API int ms_stack_deduce(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                           size_t total_count, uint8_t *cells, uint8_t *difficulties, size_t *fault,
                           const ms_host *host);

/* Judges the move that opens one cell of each view. `cells` has one entry, or one for each view. */
MS_API int ms_stack_judge(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                          size_t total_count, const ms_cell *cells, size_t cell_count,
                          ms_judgement *judgements, size_t *fault, const ms_host *host);

/* Writes each board's greedy ZiNi: an estimate of the fewest reveals, flags and chords that clear
 * it. */
MS_API int ms_stack_zini(ms_grid grid, size_t count, const uint8_t *boards, int32_t *clicks,
                         size_t *fault, const ms_host *host);

/* Writes each view as MS_PLANES planes of rows * cols items, as a neural network takes it. Plane k
 * holds the item *one where the view has the code k, and zero bytes elsewhere. A flag is on the
 * plane of MS_HIDDEN, and a hole or MS_SAFE on none. An item has 1, 2, 4 or 8 bytes, and `planes`
 * is aligned for it. */
enum { MS_PLANES = MS_HIDDEN + 1 };
MS_API int ms_stack_one_hot(ms_grid grid, size_t count, const uint8_t *views, const void *one,
                            size_t item_size, void *planes, size_t *fault, const ms_host *host);

/* A move with no game around it. It opens one cell in each of your views, with its cascade, and
 * writes how many safe cells that was and whether it hit a mine. After an error no view has
 * changed; for that it keeps 16 bytes for each run of 64 cells that a cascade touches.
 *
 * It costs only what it opens, so it does not check that every number is right. A mask given as a
 * board, a cascade that meets a mine, and an unknown code in an opened cell are MS_ERROR_BOARD. */
MS_API int ms_stack_reveal(ms_grid grid, size_t count, const uint8_t *boards, uint8_t *views,
                           const ms_cell *cells, int32_t *opened, bool *hit_mine, size_t *fault,
                           const ms_host *host);

#ifdef __cplusplus
}
#endif
#endif
