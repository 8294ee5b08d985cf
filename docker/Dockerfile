# From the top of the checkout: docker build --file docker/Dockerfile --tag fairdelve .

# Any Debian 13.
ARG BASE=debian:13-slim

FROM ${BASE} AS build
WORKDIR /src
# Before the sources, so that editing one doesn't install the compiler again.
COPY scripts/install scripts/packages.txt scripts/
COPY scripts/lib/common.sh scripts/lib/
# Such as ccache, for a builder that mounts its folder.
ARG EXTRA_BUILD_PACKAGES=""
RUN scripts/install build \
 && DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends ${EXTRA_BUILD_PACKAGES}
COPY . .
# Compilers at once. Default: one for each core.
ARG JOBS=""
RUN CMAKE_BUILD_PARALLEL_LEVEL="${JOBS}" scripts/build \
 && cmake --install build --strip --prefix /staged

FROM ${BASE}
RUN apt-get update --quiet \
 && DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
      ca-certificates curl libboost-url1.83.0 libfmt10 libpq5 libsodium23 libspdlog1.15 libsqlite3-0 libssl3t64 \
      liburing2 libzstd1 zlib1g \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 fairdelve \
 && useradd --uid 10001 --gid 10001 --home-dir /var/lib/fairdelve --shell /usr/sbin/nologin --no-log-init fairdelve \
 && install -d -o fairdelve -g fairdelve -m 0700 /var/lib/fairdelve
COPY --from=build /staged /usr/local
COPY docker/health-check /usr/local/bin/fairdelve-health-check

ENV BIND_ADDRESS=0.0.0.0 PORT=3000 DATA_DIR=/var/lib/fairdelve
# By number, so that an orchestrator can tell that it isn't root.
USER 10001:10001
WORKDIR /var/lib/fairdelve
VOLUME /var/lib/fairdelve
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["fairdelve-health-check"]
ENTRYPOINT ["fairdelve-server"]
