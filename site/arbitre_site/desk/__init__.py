"""`arbitre serve --desk`: signing in, and writing from a browser. Its pages are in French only."""
