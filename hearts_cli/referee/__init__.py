"""Legal cards, tricks, and the replay of a hand card by card."""
