"""One row of the report."""

from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    value: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        return (
            f"| {self.measure} | {self.value}{'' if self.met else ' **missed**'} | {self.target} |"
        )
