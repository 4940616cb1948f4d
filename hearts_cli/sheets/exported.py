"""Our own CSV export: its layout, and reading it back."""

# The players' columns stand between these two groups.
BEFORE = GAME, DATE, HAND = ("Game", "Date", "Hand")
AFTER = MARKS, NOTE, RULES, RECORD = ("Marks", "Note", "Rules", "Record")
# What the Hand column holds in a row that is not a scored hand.
START, RESET, CHANGE, UNSCORED, TOTAL, PLACE = ("Start", "Reset", "Change", "Unscored", "Total", "Place")
