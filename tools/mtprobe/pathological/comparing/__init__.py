"""Which translations collide, and how surely their sentences differ in meaning."""
