apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: piggery
spec:
  # Unless your cluster has a default ingress class, name one:
  # ingressClassName: traefik
  tls:
    - hosts: [piggery.example.com]
      secretName: piggery-tls
  rules:
    - host: piggery.example.com
      http:
        # Listed one by one, to keep /metrics inside the cluster.
        paths:
          - path: /v1
            pathType: Prefix
            backend: &piggery
              service: { name: piggery, port: { name: http } }
          - { path: /graphql, pathType: Exact, backend: *piggery }
          - { path: /, pathType: Exact, backend: *piggery }
          - { path: /docs, pathType: Exact, backend: *piggery }
          - { path: /operator, pathType: Prefix, backend: *piggery }
          - { path: /static, pathType: Prefix, backend: *piggery }
          # Some controllers refuse a dot in an Exact path.
          - { path: /openapi.json, pathType: ImplementationSpecific, backend: *piggery }
          - { path: /schema.graphql, pathType: ImplementationSpecific, backend: *piggery }
