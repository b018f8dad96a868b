"""Data files and spreadsheets: trees of rules, card lists and FAQs."""
