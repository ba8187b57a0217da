# docs/deploying.md has the commands. Before you apply this:
# 1. Push the image to your registry, and name it under `images`.
# 2. Set PIGGERY_TRUSTED_PROXIES below to your ingress controller's network. Other settings go beside it.
# 3. Put your host in ingress.yaml, and its certificate in the secret `piggery-tls`.
#
# Each key of the secret `piggery` becomes a variable, so settings such as PIGGERY_WEBHOOK_SECRET go there.
# To use your own database, drop postgres.yaml and add PIGGERY_DATABASE_URL to that secret.
# Requests get 503 while the single Redis restarts. To avoid that, drop redis.yaml and point
# PIGGERY_REDIS_URL in piggery.yaml at Sentinel or a Cluster.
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
    newTag: 0.3.0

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
