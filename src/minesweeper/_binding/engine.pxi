# What the binding calls beyond the engine's public header.

cdef extern from "base/flaw.h" nogil:
    ctypedef enum msi_flaw_kind:
        MSI_FLAWLESS
        MSI_BAD_SIZE
        MSI_OTHER_SIZE_THAN_GEOMETRY
        MSI_LOCAL_RULE_ON_GEOMETRY
        MSI_NO_GUESS_WITH_GRADES
        MSI_GRADES_OUT_OF_ORDER
        MSI_OPENING_WITHOUT_START
        MSI_UNPROTECTED_START
        MSI_BAD_START
        MSI_MINES_DO_NOT_FIT
        MSI_HOLE_NOT_VOID
        MSI_VOID_NOT_HOLE
        MSI_MINE_ON_HOLE
        MSI_WRONG_NUMBER
        MSI_VIEW_DIFFERS

    ctypedef struct msi_flaw:
        msi_flaw_kind kind
        int32_t cell, expected

cdef extern from "base/options.h" nogil:
    msi_flaw msi_flaw_of_board_options(const ms_options *options, const ms_cell *start)
    msi_flaw msi_flaw_of_game_options(const ms_options *options)
    msi_flaw msi_flaw_of_game_at(const ms_options *options, const ms_cell *start)
    bint msi_is_puzzle(const ms_options *options)
    int32_t msi_lives(const ms_options *options)
    ms_grid msi_grid_of(const ms_options *options)
    int32_t msi_playable(ms_grid grid)
    capi.ms_first_click msi_first_click_of(const ms_options *options)

cdef extern from "board/flaws.h" nogil:
    msi_flaw msi_flaw_of_mask(ms_grid grid, const uint8_t *mask)
    msi_flaw msi_flaw_of_board(ms_grid grid, const uint8_t *board)
    msi_flaw msi_flaw_of_view(ms_grid grid, const uint8_t *view, const uint8_t *board)

cdef extern from "board/planes.h" nogil:
    ctypedef struct msi_item:
        size_t size
        uint64_t one

cdef extern from "play/game.h" nogil:
    uint64_t msi_game_next_index(const capi.ms_game *game)
    int msi_game_replay(capi.ms_game *game, const capi.ms_move *moves, size_t count, size_t *fault,
                        const ms_host *host)

cdef extern from "player/adviser.h" nogil:
    bint msi_adviser_quick_hint(capi.ms_adviser *adviser, ms_cell *cell)

cdef extern from "player/simulate.h" nogil:
    ms_cell msi_first_cell(const ms_options *options)
