"""Work on a whole database: upgrading, checking, copying and backing it up."""
