"""The wire contract: its types, its operations, and the OpenAPI and GraphQL made from them."""
