"""Spells, powers and items. Each is a row of data, and these files give the rows effect."""
