"""Fits the pretrained model that Chaffinch ships."""
