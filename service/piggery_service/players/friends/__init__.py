"""Friends: their codes, what stands between two players, and the operations on both."""
