"""HTML, Markdown and MDX to one kind of tree, whose nodes know their places in the text."""
