"""One module for each family of languages that code can be moved in, with a class `Mover`."""
