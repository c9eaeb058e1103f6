# What the binding calls beyond the engine's public header.

cdef extern from "base/options.h" nogil:
    int32_t ms_max_board_mines(const ms_options *options, const ms_cell *start)
    capi.ms_first_click ms_first_click_of(const ms_options *options)

cdef extern from "play/game.h" nogil:
    void ms_game_advance(capi.ms_game *game)
    bint ms_game_is_protected(const capi.ms_game *game)
