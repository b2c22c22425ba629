# Sternhalma on a Citus coordinator and two workers, at http://localhost:8080. From the repository's root:
#
#   docker compose -f docs/citus-compose.yml up
#
# POSTGRES_PASSWORD counts only at the first start, when the volumes are created.
name: sternhalma-citus

x-node: &node
  image: citusdata/citus:13.2.0
  command: [postgres, -c, wal_level=logical, -c, max_connections=300, -c, citus.recover_2pc_interval=2s]
  environment:
    POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:-sternhalma}
    PGPASSWORD: *password # with which the nodes sign in to each other
  healthcheck:
    # Over TCP, because the image's first-time set-up already answers on the socket.
    test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
    interval: 2s
    timeout: 3s
    start_period: 60s
  restart: unless-stopped

x-program: &program
  build: ..
  environment:
    STERNHALMA_ADDR: ":8080"
    DATABASE_URL: postgres://postgres@coordinator:5432/postgres?sslmode=disable
    PGPASSWORD: *password
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  coordinator:
    <<: *node
    volumes: ["coordinator:/var/lib/postgresql/data"]
  worker1:
    <<: *node
    volumes: ["worker1:/var/lib/postgresql/data"]
  worker2:
    <<: *node
    volumes: ["worker2:/var/lib/postgresql/data"]

  # This and the next change nothing when they run again.
  register:
    image: citusdata/citus:13.2.0
    environment:
      PGPASSWORD: *password
    entrypoint: [psql, --host=coordinator, --username=postgres, --set=ON_ERROR_STOP=1]
    command:
      - --command=SELECT citus_set_coordinator_host('coordinator', 5432)
      - --command=SELECT citus_add_node('worker1', 5432), citus_add_node('worker2', 5432)
    depends_on:
      coordinator: { condition: service_healthy }
      worker1: { condition: service_healthy }
      worker2: { condition: service_healthy }
  distribute:
    <<: *program
    command: [migrate, --distribute]
    depends_on:
      register: { condition: service_completed_successfully }

  api:
    <<: *program
    ports:
      - "${STERNHALMA_PUBLISH:-127.0.0.1:8080}:8080"
    depends_on:
      distribute: { condition: service_completed_successfully }
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  coordinator:
  worker1:
  worker2:
