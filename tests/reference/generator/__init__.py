"""Random projects and their nights. A seed always gives the same history."""
