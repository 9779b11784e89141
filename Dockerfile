ARG BASE=debian:trixie-slim

FROM ${BASE} AS tools
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        gcc libc6-dev meson ninja-build pkgconf python3-yaml \
        libmicrohttpd-dev libcjson-dev libseccomp-dev libunistring-dev zlib1g-dev

FROM tools AS build
WORKDIR /source
COPY meson.build meson_options.txt openapi.yaml deploy/collect-runtime ./
COPY src src
RUN meson setup build -Dtests=false -Db_lto=true \
    && ninja -C build \
    && sh collect-runtime build/puzzled /image

# The judge with a compiler for each of its languages: docker build --target judge
FROM tools AS judge
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        g++ default-jdk-headless python3 nodejs rustc \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /image/puzzled /puzzled
USER 65532:65532
WORKDIR /work
ENTRYPOINT ["/puzzled"]
CMD ["judge", "--help"]

# The service. It comes last, so that it is the default.
FROM scratch
LABEL org.opencontainers.image.title="puzzled" \
    org.opencontainers.image.description="Solves Walk Out and Cheer Up Bob over HTTP" \
    org.opencontainers.image.version="2.0.0"
COPY --from=build /image /
USER 65532:65532
# The port is left unset, so that a platform's PORT is honoured.
ENV PUZZLED_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/puzzled", "healthcheck"]
ENTRYPOINT ["/puzzled"]
