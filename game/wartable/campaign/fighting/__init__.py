"""From the books to a battle, and from a finished battle to its report."""
