"""The drawing behind templates/; scripts/draw_templates.py runs it."""
