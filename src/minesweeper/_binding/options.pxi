# A game's options, from Python's arguments to the engine's struct and back. The binding checks each
# argument's type and range, and the engine says which do not go together.

# In the order of the engine's enums.
cdef tuple FIRST_CLICKS = ("any", "safe", "opening")
cdef tuple GRADES = ("easy", "medium", "hard", "extreme")
cdef tuple RULES = ("cascade", "local", "single")

# Calling a named tuple's class runs Python code, which takes longer than a move.
cdef object new_tuple = tuple.__new__


cdef int read_level(ms_options *options, rows, cols, mines, geometry) except -1:
    """Sets the defaults, the size and the mines. The options borrow the geometry."""
    cdef CompiledGeometry own = as_geometry(geometry)
    if own is not None:
        if mines is None:
            raise TypeError("mines must be given with a geometry: it has no default there")
        rows = own.rows if rows is None else rows
        cols = own.cols if cols is None else cols
    elif rows is None and cols is None and mines is None:
        rows, cols, mines = BEGINNER
    elif rows is None or cols is None or mines is None:
        raise TypeError("rows, cols and mines must be given all three or not at all, got "
                        f"rows={shown(rows)}, cols={shown(cols)}, mines={shown(mines)}")
    options[0] = capi.ms_default_options(
        <int32_t>as_integer(rows, "rows", 1, capi.MS_MAX_CELLS),
        <int32_t>as_integer(cols, "cols", 1, capi.MS_MAX_CELLS),
        narrowed(as_natural(mines, "mines")),
    )
    if own is not None:
        options.geometry = own.table
    return 0


cdef capi.ms_difficulty as_grade(value) except capi.MS_UNGRADED:
    if isinstance(value, str):
        return <capi.ms_difficulty>(as_choice(value, "difficulty", GRADES) + capi.MS_EASY)
    if isinstance(value, bool) or not PyIndex_Check(value):
        raise TypeError("difficulty must be a Difficulty, its name or a pair of them, "
                        f"not {shown(value)}")
    return <capi.ms_difficulty>as_integer(value, "difficulty", capi.MS_EASY, capi.MS_EXTREME)


cdef int read_difficulty(ms_options *options, value) except -1:
    pair = value if isinstance(value, (tuple, list)) else (value, value)
    if len(pair) != 2:
        raise ValueError(f"difficulty must be one grade or (lowest, highest), got {shown(value)}")
    options.easiest = as_grade(pair[0])
    options.hardest = as_grade(pair[1])
    return 0


cdef object difficulty_of(const ms_options *options):
    """As the argument of that name takes it."""
    if options.easiest != options.hardest:
        return Difficulty(options.easiest), Difficulty(options.hardest)
    return None if options.hardest == capi.MS_UNGRADED else Difficulty(options.hardest)


cdef int read_deal(ms_options *options, seed, index, first_click, no_guess, difficulty) except -1:
    """Sets all else that decides which board is dealt."""
    options.seed = as_seed(seed)
    options.index = as_key(index, "index")
    options.first_click = <capi.ms_first_click>as_choice(first_click, "first_click", FIRST_CLICKS)
    options.no_guess = as_switch(no_guess, "no_guess")
    if difficulty is not None:
        read_difficulty(options, difficulty)
    options.first_click = msi_first_click_of(options)
    return 0


cdef ms_options game_options(rows, cols, mines, seed, index, first_click, rule, no_guess,
                             difficulty, lives, geometry, start, ms_cell *cell) except *:
    """The checked options, which borrow the geometry. A `start` is written to `cell`."""
    cdef ms_options options
    read_level(&options, rows, cols, mines, geometry)
    read_deal(&options, seed, index, first_click, no_guess, difficulty)
    options.rule = <capi.ms_rule>as_choice(rule, "rule", RULES)
    options.lives = <int32_t>as_integer(lives, "lives", 1, INT32_MAX)
    if start is None:
        cell = NULL
    else:
        read_cell(cell, start, "start", options.rows, options.cols)
    flaw = msi_flaw_of_game_at(&options, cell)
    if flaw.kind != MSI_FLAWLESS:
        refuse_options(flaw, &options, cell, mines, difficulty)
    return options


cdef ms_options engine_options(record, start=None, ms_cell *cell=NULL) except *:
    """The same for an `Options`."""
    return game_options(record.rows, record.cols, record.mines, record.seed, record.index,
                        record.first_click, record.rule, record.no_guess, record.difficulty,
                        record.lives, record.geometry, start, cell)


cdef object record_of(const ms_options *options, geometry):
    return Options(
        rows=options.rows,
        cols=options.cols,
        mines=options.mines,
        seed=options.seed,
        index=options.index,
        first_click=FIRST_CLICKS[options.first_click],
        rule=RULES[options.rule],
        no_guess=options.no_guess,
        difficulty=difficulty_of(options),
        lives=msi_lives(options),
        geometry=geometry,
    )


cdef inline const ms_cell *checked_start(ms_cell *cell, start, const ms_options *options, mines,
                                         difficulty) except? NULL:
    """Checks the options of boards that start there. Returns `cell`, or NULL for no start."""
    if start is None:
        cell = NULL
    else:
        read_cell(cell, start, "start", options.rows, options.cols)
    flaw = msi_flaw_of_board_options(options, cell)
    if flaw.kind != MSI_FLAWLESS:
        refuse_options(flaw, options, cell, mines, difficulty)
    return cell


cdef int refuse_options(msi_flaw flaw, const ms_options *options, const ms_cell *start, mines,
                        difficulty) except -1:
    """Words the engine's reason. `mines` and `difficulty` are as the user gave them."""
    size = f"{options.rows}x{options.cols}"
    if flaw.kind == MSI_BAD_SIZE:
        raise ValueError(f"rows * cols must be at most 2**30, got {size}")
    if flaw.kind == MSI_OTHER_SIZE_THAN_GEOMETRY:
        grid = capi.ms_geometry_grid(options.geometry)
        raise ValueError(f"rows and cols must be the geometry's {grid.rows}x{grid.cols}, "
                         f"got {size}")
    if flaw.kind == MSI_LOCAL_RULE_ON_GEOMETRY:
        raise ValueError("rule='local' does not go with a geometry")
    if flaw.kind == MSI_NO_GUESS_WITH_GRADES:
        raise ValueError("no_guess does not go with difficulty, whose boards need no guess anyway")
    if flaw.kind == MSI_GRADES_OUT_OF_ORDER:
        raise ValueError(f"difficulty must be (lowest, highest), got {shown(difficulty)}")
    if flaw.kind == MSI_OPENING_WITHOUT_START:
        cause = "no_guess=True" if options.no_guess else "first_click='opening'"
        cause = cause if difficulty is None else "difficulty"
        raise ValueError(f"{cause} needs start=(row, col), got start=None")
    if flaw.kind == MSI_UNPROTECTED_START:
        raise ValueError("start does not go with first_click='any', which could put a mine there")
    if flaw.kind == MSI_BAD_START:
        refuse_hole(start[0])
    if flaw.kind == MSI_MINES_DO_NOT_FIT:
        kept = msi_playable(msi_grid_of(options)) - flaw.expected
        why = f" that keeps {kept} free for the first click" if kept else ""
        raise ValueError(f"mines must be from 0 to {flaw.expected} on a {size} board{why}, "
                         f"got {shown(BEGINNER.mines if mines is None else mines)}")
    return check(capi.MS_ERROR_ARGUMENT)


cdef int refuse_hole(ms_cell start) except -1:
    """For a start that is on the board, and that the engine refuses all the same."""
    raise ValueError(f"start must not be a hole, got {(start.row, start.col)}")
