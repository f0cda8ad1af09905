"""What the builders of gangs and armies share. A roster is either of those, with no ruleset."""
