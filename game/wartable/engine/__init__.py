"""What every ruleset runs on: requests, chance, events, the driver, views and odds."""
