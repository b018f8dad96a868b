"""How do people read it? The Datasette plugin and the static publisher."""
