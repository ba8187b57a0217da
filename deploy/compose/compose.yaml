# Caddy in front of two replicas, on one persistent Redis. See docs/deploying.md.
name: piggery

x-replica: &replica
  image: piggery
  pull_policy: never
  restart: unless-stopped
  env_file:
    - path: piggery.env
      required: false
  environment:
    PIGGERY_REDIS_URL: redis://redis
    # Docker's address pools. The replicas publish no port, so their requests come from the proxy.
    PIGGERY_TRUSTED_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    # These two keep one client from filling Redis.
    PIGGERY_STORED_MATCHES_PER_ADDRESS: ${PIGGERY_STORED_MATCHES_PER_ADDRESS:-20000}
    PIGGERY_CANCELLED_TTL_SECONDS: ${PIGGERY_CANCELLED_TTL_SECONDS:-3600}
  networks: [front, store]
  depends_on:
    redis:
      condition: service_healthy
  # After an upgrade, a replica answers only once the data is migrated.
  healthcheck:
    start_period: 30m
    start_interval: 2s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  proxy:
    image: docker.io/library/caddy:2-alpine
    restart: unless-stopped
    environment:
      SITE: ${SITE:-:80}
      REPLICAS: replica-1:8000 replica-2:8000
    ports:
      - ${HTTP_PORT:-8000}:80
      - ${HTTPS_PORT:-8443}:443
    networks: [front]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy

  # Two services, not one scaled to two, so that they can be restarted in turn.
  replica-1:
    <<: *replica
    build: ../..
  replica-2: *replica

  redis:
    image: docker.io/library/redis:8-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, "", --maxmemory-policy, noeviction,
              --maxmemory, "${REDIS_MAXMEMORY:-1gb}"]
    networks: [store]
    volumes:
      - matches:/data
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 5m

networks:
  front:
  store:
    internal: true

volumes:
  certificates:
  matches:
