"""What the massed battles' shares of the practice tools have in common. It names no ruleset."""
