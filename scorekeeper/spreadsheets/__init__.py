"""Reading a spreadsheet of old results. It knows no web, database or clock."""
