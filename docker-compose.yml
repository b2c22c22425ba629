# `docker compose up` serves the API at http://localhost:8080.
#
# STERNHALMA_PUBLISH changes where: 8080 alone opens it to other machines.
# POSTGRES_PASSWORD counts only at the first start, when the volume is created.
# STERNHALMA_TRUSTED_PROXIES must cover Docker's gateway, not 127.0.0.1, for a proxy on the host.
# 172.16.0.0/12 usually does. Then keep the port on 127.0.0.1, as whoever reaches it can claim to be any client.
# If the log still warns of an untrusted address, as it may with Docker Desktop, add that one.
# Any other setting goes under environment, below.
#
# To back up:
#   (umask 077; docker compose exec -T db pg_dump --username=sternhalma --format=custom > sternhalma.dump)
# To restore into a new volume, before the server first starts:
#   docker compose up --wait db
#   docker compose exec -T db pg_restore --username=sternhalma --no-owner --no-acl --single-transaction --dbname=sternhalma < sternhalma.dump
# Then follow "After a restore" in docs/backups.md, where this function stands in for the program:
#   sternhalma() { docker compose run --rm -T api "$@" </dev/null; }
name: sternhalma

services:
  api:
    build: .
    environment:
      STERNHALMA_ADDR: ":8080"
      STERNHALMA_TRUSTED_PROXIES: ${STERNHALMA_TRUSTED_PROXIES:-}
      DATABASE_URL: postgres://sternhalma@db:5432/sternhalma?sslmode=disable
      # Apart from the URL, so that no character in it needs escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:-sternhalma}
    ports:
      - "${STERNHALMA_PUBLISH:-127.0.0.1:8080}:8080"
    depends_on:
      db:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 5s
      timeout: 3s
      start_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped

  db:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: sternhalma
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the image's first-time set-up already answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sternhalma]
      interval: 2s
      timeout: 3s
      start_period: 60s
    restart: unless-stopped

volumes:
  postgres:
