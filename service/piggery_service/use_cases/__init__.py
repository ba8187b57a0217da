"""One function for each operation. Both doors and the jobs call these."""
