"""The pygame program and the command line."""
