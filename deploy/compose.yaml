# docker compose -f deploy/compose.yaml up --build
name: puzzled

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  puzzled:
    <<: *hardened
    build: ..
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 1G
    environment:
      PUZZLED_MAX_BODY: 128M # client_max_body_size in nginx.conf matches this
      PUZZLED_MAX_MEMORY: 512M
    stop_grace_period: 35s # longer than the drain delay and timeout together

  proxy:
    <<: *hardened
    image: nginx:1.30-alpine
    user: "101:101" # the image's user nginx
    depends_on: [puzzled]
    deploy:
      resources:
        limits:
          memory: 2G
    # The bodies that it holds go to the first of these, and count as memory.
    tmpfs: ["/var/cache/nginx:uid=101,gid=101,size=1536m", "/run:uid=101,gid=101,size=1m"]
    # The service has no authentication. ADDRESS=0.0.0.0 opens it to other machines.
    ports: ["${ADDRESS:-127.0.0.1}:${PORT:-8080}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro", "./nginx:/etc/nginx/puzzled:ro"]

  prometheus:
    <<: *hardened
    image: prom/prometheus:v3.13.0
    profiles: [monitoring]
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus.yaml:/etc/prometheus/prometheus.yml:ro"]
