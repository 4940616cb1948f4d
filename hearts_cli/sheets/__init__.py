"""Other people's score sheets: a file to a grid, to blocks, to scores in a layout, to drafts, to sessions."""
