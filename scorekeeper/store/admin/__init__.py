"""Work on a whole database: upgrading, checking and copying it."""
