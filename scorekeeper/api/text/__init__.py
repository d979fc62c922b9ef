"""Games and sheets for people to read, at a terminal or in a spreadsheet."""
