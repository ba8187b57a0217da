# See docs/deploying.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: piggery

resources:
  - namespace.yaml
  - piggery.yaml
  - ingress.yaml
  - redis.yaml
  - postgres.yaml

images:
  - name: piggery
    newName: registry.example.com/piggery
    newTag: 0.2.0

configMapGenerator:
  - name: piggery
    literals:
      # Its password is POSTGRES_PASSWORD in the secret.
      - PIGGERY_DATABASE_URL=postgresql://piggery@postgres/piggery
      # Where the ingress controller's connections come from. Narrow it to your cluster's.
      - PIGGERY_TRUSTED_PROXIES=10.0.0.0/8
      # These two keep one client from filling Redis.
      - PIGGERY_STORED_MATCHES_PER_ADDRESS=20000
      - PIGGERY_CANCELLED_TTL_SECONDS=3600
