# docker compose -f deploy/compose.yaml up --build
name: puzzled

services:
  puzzled:
    build: ..
    restart: unless-stopped
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 1G
    environment:
      PUZZLED_MAX_BODY: 128M # client_max_body_size in nginx.conf matches this
      PUZZLED_MAX_MEMORY: 512M
    stop_grace_period: 35s # longer than the drain delay and timeout together
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  proxy:
    image: nginx:1.30-alpine
    restart: unless-stopped
    depends_on: [puzzled]
    ports: ["${PORT:-8080}:8080"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro", "./nginx:/etc/nginx/puzzled:ro"]

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus.yaml:/etc/prometheus/prometheus.yml:ro"]
