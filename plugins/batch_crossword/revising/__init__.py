"""`batch refill`: takes words out of a crossword's fill. The search for the new fill is `search/revise.py`."""
