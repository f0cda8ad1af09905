"""What a campaign adds to a battle. None of it acts in a skirmish."""
