"""What lies around the cells: the counter, the face and the frame."""
