"""What became of a rule? Editions, their differences, and the addresses that outlive them."""
