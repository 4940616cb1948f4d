"""What a person typed, to a hand, an instruction or a question."""
