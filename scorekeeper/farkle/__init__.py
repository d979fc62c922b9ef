"""The game itself: values in, values out, with no web, database or clock."""
