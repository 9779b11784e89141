ARG BASE=debian:trixie-slim

FROM ${BASE} AS tools
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        gcc libc6-dev meson ninja-build pkgconf python3-yaml \
        libmicrohttpd-dev libcjson-dev libunistring-dev zlib1g-dev

FROM tools AS source
WORKDIR /source
COPY meson.build meson_options.txt openapi.yaml ./
COPY deploy/collect-runtime deploy/puzzled.service.in deploy/
COPY src src
# The hardening that distributions use. The project itself adds PIE and the stack protector.
ENV CFLAGS="-D_FORTIFY_SOURCE=3 -fstack-clash-protection" LDFLAGS="-Wl,-z,relro,-z,now"

FROM source AS build
RUN meson setup build -Dtests=false -Db_lto=true -Djudge=disabled \
    && ninja -C build \
    && sh deploy/collect-runtime build/puzzled /image

FROM source AS build-judge
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends libseccomp-dev \
    && meson setup build -Dtests=false -Db_lto=true -Djudge=enabled \
    && ninja -C build

# The judge with a compiler for each of its languages: docker build --target judge
FROM tools AS judge
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        libseccomp2 g++ default-jdk-headless python3 nodejs rustc \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build-judge /source/build/puzzled /puzzled
USER 65532:65532
WORKDIR /work
ENTRYPOINT ["/puzzled"]
CMD ["judge", "--help"]

# The service. It comes last, so that it is the default.
FROM scratch
LABEL org.opencontainers.image.title="puzzled" \
    org.opencontainers.image.description="Solves Walk Out and Cheer Up Bob over HTTP" \
    org.opencontainers.image.version="3.0.0"
COPY --from=build /image /
USER 65532:65532
# The port is left unset, so that a platform's PORT is honoured.
ENV PUZZLED_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/puzzled", "healthcheck"]
ENTRYPOINT ["/puzzled"]
