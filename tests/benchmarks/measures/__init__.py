"""Each module lists its MEASURES: functions that start servers and yield lines of the report."""
