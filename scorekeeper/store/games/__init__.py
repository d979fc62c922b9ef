"""Games: their logs and sheets, and every read and write of them."""
