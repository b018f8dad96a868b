"""Word and OpenDocument files, read with lxml: mammoth does not give Word's numbers as printed."""
