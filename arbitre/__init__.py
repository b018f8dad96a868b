"""Arbitre."""
