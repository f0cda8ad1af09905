"""The controls for moving a whole unit of round bases. No ruleset is known here.

A ruleset describes one move as `Terms`. A `Ghost` is where the unit would end, `Handling` turns
the pointer and the keys into changes of the ghost, and `drawing`, `card` and `tray` show them.
"""
