"""What is stored? Dataclasses, the schema and French analysis."""
