"""In which order do the stages run? First on each document, then on the game as a whole."""
