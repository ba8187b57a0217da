"""The GraphQL API, on Strawberry. `view.GraphQLView` is the ASGI application for `/graphql`."""
