"""The known mistakes by theme. A `Mistake` defined in one of these modules is in the catalogue."""
