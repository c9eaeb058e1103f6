"""Boards and views as text and as pictures."""
