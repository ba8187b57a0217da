"""The service: use cases on Redis, behind a REST door and a GraphQL door."""
