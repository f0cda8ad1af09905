"""A campaign's files, and the lists that it is played with."""
