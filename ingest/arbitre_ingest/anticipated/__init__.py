"""A game's `anticipated.jsonl`: questions that players may ask, each with the rule that answers it."""
