"""Where things are drawn, on screen and on paper: skill trees, the class map and area maps."""
