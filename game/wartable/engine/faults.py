"""For checking what comes from a file."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
