"""Perfect play, once few enough layouts are left to list them."""
