"""Tools over stored runs of any method: look up, compare, report."""
