"""What the tables of massed battles share: units of round bases. No ruleset is known here.

A ruleset says how its units look in `Figures`, and answers each decision with a `Mode`.
`MassedTable` joins that to the `Board`, whose `Scene` is kept between frames, and to the panels.

One move is described as `Terms`. A `Ghost` is where the unit would end, `Handling` turns the
pointer and the keys into changes of the ghost, and `drawing`, `card` and `tray` show them.
"""
