"""A fight in the formats that other tools and other people read."""
