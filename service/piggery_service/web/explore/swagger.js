const swagger = SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#swagger",
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: -1, // Each operation shows its own, and the whole list is slow to draw.
  validatorUrl: null, // The default is another host.
  // A new player's token is used at once, which saves copying it into "Authorize".
  responseInterceptor(response) {
    if (response.body?.player && response.body.token)
      swagger.preauthorizeApiKey("token", response.body.token);
    return response;
  },
});
