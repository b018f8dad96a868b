"""What each page shows, worked out from a game's content. The templates only lay it out."""
