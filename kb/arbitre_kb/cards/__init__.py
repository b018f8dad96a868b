"""What a card's fields and text mean, for the build, the search and the site alike."""
