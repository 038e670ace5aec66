# Untried: no Docker engine was at hand. docs/installing.md has the steps.
x-wardlab: &wardlab
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: .env
  environment:
    DATABASE_URL: postgresql://wardlab:${POSTGRES_PASSWORD:?Set it in .env}@database/wardlab
    WARDLAB_SECRET_KEY: ${WARDLAB_SECRET_KEY:?Set it in .env}
    WARDLAB_URL: ${WARDLAB_URL:-http://localhost:3000}
  volumes:
    - home:/data
  depends_on:
    database:
      condition: service_healthy

services:
  app:
    <<: *wardlab
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *wardlab
    command: worker
    profiles: [more-workers]
    healthcheck:
      disable: true

  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 1gb
    environment:
      POSTGRES_USER: wardlab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wardlab]
      interval: 5s

volumes:
  home:
  database:
