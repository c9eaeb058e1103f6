# Why a no-guess or graded board could not be dealt.

cdef str why_no_deal(const ms_options *options, const ms_cell *start):
    if options.no_guess:
        return ("no no-guess board was found within the solver's work limit: the "
                "board is too large or too dense, so try fewer mines or cells, or "
                "difficulty=('easy', 'extreme'), which reaches much further")
    return ("no board of that difficulty was found within the solver's work limit: "
            "widen the range of difficulty, or try more mines for a high one and "
            "fewer for a dense board")
