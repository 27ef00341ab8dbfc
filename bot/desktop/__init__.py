"""What differs by operating system: windows, the pointer, the stop key and native input."""
