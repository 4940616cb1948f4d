"""Reading score sheets that were kept elsewhere."""
