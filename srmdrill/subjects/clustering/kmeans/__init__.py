"""What the k-means families share."""
