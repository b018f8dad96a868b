"""The optional models, and the vectors that they make. Only `networks` imports the `semantic` extra."""
