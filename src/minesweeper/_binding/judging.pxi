# Verdicts on moves.
