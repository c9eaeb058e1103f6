"""Boards, positions and games as files."""
