"""Small scenes whose truth is known, for `fit_unet.py`."""
