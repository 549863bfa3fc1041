"""From a text to a vector of its meaning: the sentence model, the word table and the failures."""
