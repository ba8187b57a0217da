"""The API's contract: its types and operations, and the OpenAPI and GraphQL schemas generated from them."""
