ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        gcc libc6-dev meson ninja-build pkgconf python3-yaml \
        libmicrohttpd-dev libcjson-dev libunistring-dev zlib1g-dev
WORKDIR /source
COPY meson.build meson_options.txt openapi.yaml deploy/collect-runtime ./
COPY src src
RUN meson setup build -Dtests=false -Db_lto=true \
    && ninja -C build \
    && sh collect-runtime build/puzzled /image

FROM scratch
LABEL org.opencontainers.image.title="puzzled" \
    org.opencontainers.image.description="Solves Walk Out and Cheer Up Bob over HTTP" \
    org.opencontainers.image.version="1.1.0"
COPY --from=build /image /
USER 65532:65532
# The port is left unset, so that a platform's PORT is honoured.
ENV PUZZLED_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/puzzled", "healthcheck"]
ENTRYPOINT ["/puzzled"]
