# The server alone:  docker compose up --detach
# With Prometheus:   docker compose --profile monitoring up --detach
name: fairdelve

services:
  fairdelve:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: fairdelve.env
        required: false
    environment:
      # These beat fairdelve.env, since the port and the volume below depend on them.
      BIND_ADDRESS: 0.0.0.0
      PORT: 3000
      DATA_DIR: /var/lib/fairdelve
      # For Prometheus. The port is not published.
      METRICS_ADDRESS: 0.0.0.0
      METRICS_PORT: 9464
    ports:
      - ${FAIRDELVE_PUBLISH:-127.0.0.1:3000}:3000
    volumes:
      - data:/var/lib/fairdelve
      # The folder and not its files, so that a renewed certificate shows inside.
      - ./tls:/etc/fairdelve/tls:ro
    restart: unless-stopped
    # Keep this well above DRAIN_SECONDS.
    stop_grace_period: 2m
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../config/alerts.yml:/etc/prometheus/alerts.yml:ro
      - metrics:/prometheus
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
  metrics:
