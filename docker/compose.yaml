# docs/administration.md says how to start this.
name: newsgroups

x-newsgroups: &newsgroups
  build: {context: .., dockerfile: docker/Dockerfile}
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://newsgroups:${POSTGRES_PASSWORD:?Put a password of letters and digits in docker/.env}@db/newsgroups
    CELERY_BROKER_URL: redis://redis/0
    NEWSGROUPS_SECRET_KEY: ${NEWSGROUPS_SECRET_KEY:?Put 50 random characters in docker/.env}
    NEWSGROUPS_URL: ${NEWSGROUPS_URL:-http://localhost:8000}
  env_file: [{path: .env, required: false}]
  depends_on:
    db: {condition: service_healthy}
    redis: {condition: service_healthy}
  # A worker is healthy when work gets done, which is what the site's check says.
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - "from urllib.request import *; urlopen(Request('http://web:8000/healthz', headers={'Host': 'localhost'}))"
    interval: 30s
    start_period: 60s

services:
  web:
    <<: *newsgroups
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
  beat:
    <<: *newsgroups
    command: [beat]
  fetching:
    <<: *newsgroups
    command: [worker, fetching, --processes, "2"]
  analysis:
    <<: *newsgroups
    command: [worker, analysis]
  grouping:
    <<: *newsgroups
    command: [worker, grouping, --processes, "3"]
  jobs:
    <<: *newsgroups
    command: [worker, jobs, --processes, "3"]

  db:
    image: postgres:17
    restart: unless-stopped
    shm_size: 512m
    environment:
      POSTGRES_USER: newsgroups
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a password of letters and digits in docker/.env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, newsgroups]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    # It carries only nudges, so it needs no disk.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  database:
