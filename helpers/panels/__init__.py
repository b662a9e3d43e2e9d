"""The live panels, one to a file. Each is some controls and a function that draws them."""
