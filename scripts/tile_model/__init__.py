"""The generator of looks, and the training of the model that reads them."""
