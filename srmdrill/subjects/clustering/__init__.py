"""Clustering. Each line imports only from those below it.

families/, examples/, solving/   questions, the data behind statements, and the `solve` command
kmeans/, hierarchy/              what the families on each method share
common/                          givens, draws and slips that families of every kind share
working/                         the wording of worked steps
dataset.py                       observations with their names
kernel/                          the mathematics
"""
