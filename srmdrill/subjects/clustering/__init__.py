"""Clustering. Each of these folders imports only from those below it.

families/, examples/    the questions, and the data that back concept statements
kmeans/, hierarchy/     what the families on each method share
common/                 givens, draws and slips that families of every kind share
working/                the wording of worked steps
kernel/                 the mathematics

solving/ is the `solve` command. It needs only working/ and kernel/.
"""
