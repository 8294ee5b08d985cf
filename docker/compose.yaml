# The server alone:  docker compose up --detach
# With Prometheus:   docker compose --profile monitoring up --detach
# As a cluster:      docker compose --profile cluster up --detach balancer
name: fairdelve

x-server: &server
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file:
    - path: fairdelve.env
      required: false
  restart: unless-stopped
  # Keep this well above DRAIN_SECONDS.
  stop_grace_period: 2m
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-node: &node
  <<: *server
  profiles: [cluster]
  networks: [cluster]
  depends_on:
    database: { condition: service_healthy }
  volumes:
    # Whichever node is first makes the key ring there.
    - cluster-keys:/var/lib/fairdelve

x-node-settings: &node-settings
  BIND_ADDRESS: 0.0.0.0
  PORT: 3000
  DATA_DIR: /var/lib/fairdelve
  DATABASE_URL: postgresql://fairdelve@database/fairdelve
  PGPASSWORD: ${POSTGRES_PASSWORD:-}
  # The containers, and not the gateway that visitors may seem to come from.
  TRUSTED_PROXIES: 172.29.77.128/25

services:
  fairdelve:
    <<: *server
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

  node1:
    <<: *node
    environment: { <<: *node-settings, NODE_URL: "http://node1:3000" }
  node2:
    <<: *node
    environment: { <<: *node-settings, NODE_URL: "http://node2:3000" }
  node3:
    <<: *node
    environment: { <<: *node-settings, NODE_URL: "http://node3:3000" }

  database:
    profiles: [cluster]
    image: postgres:15
    networks: [cluster]
    environment:
      POSTGRES_USER: fairdelve
      # It refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since it listens only on its socket while it is being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fairdelve]
      interval: 2s
      retries: 30
    restart: unless-stopped
    security_opt: ["no-new-privileges:true"]

  balancer:
    profiles: [cluster]
    image: haproxy:2.6
    networks: [cluster]
    depends_on: [node1, node2, node3]
    environment:
      FRONT: ":8080"
      NODE_1: node1:3000
      NODE_2: node2:3000
      NODE_3: node3:3000
    ports:
      - ${FAIRDELVE_CLUSTER_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    ulimits: { nofile: 131072 }
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

networks:
  cluster:
    ipam:
      config: [{ subnet: 172.29.77.0/24, gateway: 172.29.77.1, ip_range: 172.29.77.128/25 }]

volumes:
  cluster-keys:
  data:
  database:
  metrics:
