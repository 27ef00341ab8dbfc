"""A board on a screen: finding it, its frames, guarded input, dialogs and stopping."""
