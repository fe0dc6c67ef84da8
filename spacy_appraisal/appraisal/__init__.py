"""Attitude, engagement and graduation, after Martin and White."""
