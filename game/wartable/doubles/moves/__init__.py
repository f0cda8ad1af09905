"""Deployment, reserves, transports and every kind of move."""
