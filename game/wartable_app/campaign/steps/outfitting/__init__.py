"""Founding a gang, the Trading Post and Hired Guns."""
