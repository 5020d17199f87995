"""The model as a cache of the store: training, its schedule and the review queue."""
