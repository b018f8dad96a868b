"""The optional language model: where it is, how it is called, and how passages are shown to it."""
