"""Settings, the Keras models that they describe, training, and the trained classifier."""
