"""Making the hot loops fast: `kernels` says how they are written."""
