"""A run or a comparison as one HTML page, or as CSV."""
