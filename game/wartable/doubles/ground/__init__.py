"""Where everything stands: distances, terrain, sight, cover and objectives."""
