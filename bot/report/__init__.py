"""What each command found, as typed data with its JSON, text and pictures. It prints nothing."""
