"""The page where an operator spends the shift. It shows and asks: the rules are the station's."""
