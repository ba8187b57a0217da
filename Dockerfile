ARG BASE=docker.io/library/debian:trixie-slim

# Debian's packages are left unpinned, since its archive keeps only their latest security fixes.
FROM ${BASE} AS runtime
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 redis-server tini \
    && rm -rf /var/lib/apt/lists/*

FROM runtime AS build
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/* \
    && python3 -m venv /opt/uv \
    && /opt/uv/bin/pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/piggery UV_PYTHON=/usr/bin/python3 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
# py-rattler only fetches a Redis server, and the image has one.
RUN /opt/uv/bin/uv sync --locked --no-dev --no-install-package py-rattler --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --locked --no-dev --no-install-package py-rattler --no-editable

FROM runtime
LABEL org.opencontainers.image.title="piggery" \
      org.opencontainers.image.description="A game-state service for Happy Pigs and Drecksau"
RUN groupadd --gid 10001 piggery \
    && useradd --uid 10001 --gid piggery --no-log-init --home-dir /data piggery \
    && install --directory --owner piggery --group piggery /data
COPY --from=build /opt/piggery /opt/piggery
ENV PATH=/opt/piggery/bin:$PATH PIGGERY_HOST=0.0.0.0 PIGGERY_PORT=8000 PIGGERY_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# After an upgrade, the service answers only once the data is migrated, so the start period is long.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30m \
    CMD ["python3", "-I", "-S", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PIGGERY_PORT'])); c.request('GET', '/readyz?for=reads'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tini", "--", "piggery"]
CMD ["serve"]
