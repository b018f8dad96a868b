"""How is a corpus changed? Each write that a user can ask for."""
