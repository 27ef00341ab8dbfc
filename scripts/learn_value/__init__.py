"""Makes the weights of the learned value."""
