"""What does this file say? Files become rules, terms, cards and references in kb.db."""
