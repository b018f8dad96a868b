"""French analysis: text to words, words to index terms, and the word lists behind both."""
