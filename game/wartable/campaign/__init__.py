"""The Underhive campaign: a ledger, and the sequences that write in it."""
