"""What any program needs: errors, language, files, pictures and processes."""
