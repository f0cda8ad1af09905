"""The Scorekeeper: the mission alone, for a battle that is fought with miniatures."""
