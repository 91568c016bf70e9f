"""`run_dataset`: a translator, or its outputs, scored on a whole dataset."""
