"""Looks for a program's way by trials. It only proposes ways, and gives no verdict."""
