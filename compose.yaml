# precedent and PostgreSQL. `docker compose up` needs no settings; .env.example explains them.
name: precedent

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # which rotates its files

services:
  precedent:
    <<: *service
    build:
      context: .
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: postgresql://precedent@/precedent?host=/run/postgresql
      PRECEDENT_LISTEN: 0.0.0.0:8080
      # Named here so that the shell can set them, as well as .env.
      PRECEDENT_FORUM: ${PRECEDENT_FORUM:-}
      PRECEDENT_GITHUB: ${PRECEDENT_GITHUB:-}
      PRECEDENT_GITHUB_TOKEN: ${PRECEDENT_GITHUB_TOKEN:-}
      PRECEDENT_RATE: ${PRECEDENT_RATE:-}
      PRECEDENT_API_KEYS: ${PRECEDENT_API_KEYS:-}
    ports:
      - ${PRECEDENT_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - socket:/run/postgresql:ro
    depends_on:
      postgres:
        condition: service_healthy
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 30s # longer than --shutdown-grace; the health check is the image's own

  # It has no network, so it needs no password: the only way in is the socket in the volume.
  postgres:
    <<: *service
    image: postgres:15-bookworm
    network_mode: none
    environment:
      POSTGRES_USER: precedent
      POSTGRES_DB: precedent
      POSTGRES_HOST_AUTH_METHOD: trust
    command: [postgres, --jit=off, --log_error_verbosity=terse] # an error's detail may quote a post
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    shm_size: 256m
    stop_grace_period: 60s
    healthcheck:
      # Over loopback, because the temporary server that creates the database answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=precedent]
      interval: 3s
      timeout: 3s
      start_period: 5m

volumes:
  database:
  socket:
