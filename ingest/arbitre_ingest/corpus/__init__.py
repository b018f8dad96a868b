"""Which files does the user have? The layout of a corpus, and the games found in it."""
