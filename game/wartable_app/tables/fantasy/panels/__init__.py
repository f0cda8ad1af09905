"""The panels round the fantasy battle's board."""
