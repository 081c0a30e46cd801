# Set DOMAIN, POSTGRES_PASSWORD and MILLINER_SECRET in .env. See docs/deployment.md.
name: milliner

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 25s
  environment:
    DATABASE_URL: postgres://milliner@postgres/milliner
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    MILLINER_SECRET: ${MILLINER_SECRET:?Set MILLINER_SECRET in .env, to 32 or more random characters}
    PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in .env}
    TRUST_PROXY: "true"
    LOG_LEVEL:
    OPENAI_API_KEY:
    OPENAI_BASE_URL:
    OPENAI_MODEL:
    MODEL_CONTEXT_TOKENS:
    MODEL_CONCURRENCY:
    MODEL_INPUT_PRICE:
    MODEL_OUTPUT_PRICE:
    MODEL_CACHE_READ_PRICE:
    MODEL_CACHE_WRITE_PRICE:
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - node
      - -e
      - 'fetch("http://127.0.0.1:9464/health").then(({ ok }) => process.exit(ok ? 0 : 1))'
    interval: 10s
    start_period: 30s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: milliner
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U milliner
      interval: 5s

  app:
    <<: *node
    command: milliner serve --no-worker

  worker:
    <<: *node
    command: milliner worker

  caddy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN:?Set DOMAIN in .env} --to app:3000
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    depends_on:
      app:
        condition: service_healthy
    healthcheck:
      test: nc -z 127.0.0.1 443
      interval: 10s

volumes:
  data:
  postgres:
  certificates:
