"""Givens, draws and slips that families of every kind share."""
