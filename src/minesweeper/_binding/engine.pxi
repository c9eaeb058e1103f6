# What the binding calls beyond the engine's public header.

cdef extern from "minesweeper.h":
    enum:
        MS_VERSION_MAJOR, MS_VERSION_MINOR, MS_VERSION_PATCH

VERSION = f"{<int>MS_VERSION_MAJOR}.{<int>MS_VERSION_MINOR}.{<int>MS_VERSION_PATCH}"

cdef extern from "base/options.h" nogil:
    int32_t msi_max_board_mines(const ms_options *options, const ms_cell *start)
    int32_t msi_safe_count(const ms_options *options)
    bint msi_is_puzzle(const ms_options *options)
    int32_t msi_lives(const ms_options *options)
    int32_t msi_playable(ms_grid grid)
    capi.ms_first_click msi_first_click_of(const ms_options *options)

cdef extern from "play/game.h" nogil:
    void msi_game_advance(capi.ms_game *game)
    bint msi_game_is_protected(const capi.ms_game *game)

cdef extern from "player/simulate.h" nogil:
    ms_cell msi_first_cell(const ms_options *options)

cdef extern from "play/episodes.h" nogil:
    ctypedef enum msi_restart:
        pass

    ctypedef struct msi_item:
        size_t size
        uint64_t one

    ctypedef struct msi_episodes:
        double reward_progress, reward_win, reward_mine, reward_wasted
        int64_t max_wasted_clicks, max_steps
        msi_restart restart
        int64_t *steps
        int64_t *wasted_clicks
        uint8_t *ended
        uint8_t *masks
        uint8_t *planes
        msi_item item
        bint kept
        double *rewards
        uint8_t *terminated
        uint8_t *truncated
        uint8_t *won
        uint8_t *final_views

    int msi_episodes_step(const msi_episodes *episodes, capi.ms_batch *batch, const int64_t *actions,
                         size_t *fault, const ms_host *host)
    void msi_episodes_observe(const msi_episodes *episodes, const capi.ms_batch *batch,
                             const uint8_t *where)
