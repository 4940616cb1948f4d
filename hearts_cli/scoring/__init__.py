"""One hand: reading its entries, finding the possible hands, scoring it."""
