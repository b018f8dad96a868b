"""From formatted text to blocks: the steps that HTML, Word and OpenDocument share."""
