"""Does the output still work? Segments, projects and datasets through the validators."""
