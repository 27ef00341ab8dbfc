"""Checks that this machine can be played on."""
