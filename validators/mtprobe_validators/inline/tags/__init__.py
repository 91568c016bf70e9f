"""HTML, XML, XLIFF and numbered tags."""
