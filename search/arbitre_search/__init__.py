"""Which rules answer this? The query language, ranking and disputes."""
