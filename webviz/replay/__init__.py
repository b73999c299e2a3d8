"""A wrong game, whatever its source; where it parts from the true one; finding its snake."""
