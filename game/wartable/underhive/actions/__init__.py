"""The actions, in a table that says who may take each, what it costs and what it does."""
