"""The API's operations on a match that has been created. The lobby has those that fill its seats."""
