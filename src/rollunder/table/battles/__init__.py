"""A Mass Combat battle that people play, round by round. `tools/armies` has its rules."""
