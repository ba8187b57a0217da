# Caddy in front of two replicas, on one Redis and one PostgreSQL. See docs/deploying.md.
name: piggery

x-replica: &replica
  image: piggery
  pull_policy: never
  restart: unless-stopped
  # The later file wins. No setting is under `environment`, which would override both.
  env_file:
    - defaults.env
    - path: piggery.env
      required: false
  networks: [front, store]
  # PostgreSQL is left out, since a replica starts and plays while the archive is down.
  depends_on:
    redis:
      condition: service_healthy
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

  postgres:
    image: docker.io/library/postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: piggery
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-piggery}
    networks: [store]
    volumes:
      - archive:/var/lib/postgresql/data
    healthcheck:
      # The check uses TCP, since the temporary server that sets up a new volume answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, piggery]
      interval: 5s
      start_period: 5m

networks:
  front:
  store:
    internal: true

volumes:
  archive:
  certificates:
  matches:
