"""The phrases that cards are made of. The rules name no card: they only run these."""
