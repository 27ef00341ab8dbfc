"""What a user hands over to be analysed."""
