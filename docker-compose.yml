# The hospital deployment. docs/running.md explains it.

x-app: &app
  build: .
  pull_policy: build # or `up` would keep running the image of an earlier release
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://pse@/pse?host=/var/run/postgresql
    REDIS_URL: redis://redis:6379/0
    PSE_ALLOWED_HOSTS: ${PSE_ALLOWED_HOSTS:-}
    PSE_CA_FILE: ${PSE_CA_FILE:-}
    PSE_DEBUG: ${PSE_DEBUG:-0}
    PSE_EMBEDDING_MODEL: ${PSE_EMBEDDING_MODEL:-}
    PSE_FILINGS_AN_HOUR: ${PSE_FILINGS_AN_HOUR:-}
    PSE_MAIL_FROM: ${PSE_MAIL_FROM:-}
    PSE_OIDC_URL: ${PSE_OIDC_URL:-}
    PSE_OIDC_CLIENT_ID: ${PSE_OIDC_CLIENT_ID:-}
    PSE_OIDC_CLIENT_SECRET: ${PSE_OIDC_CLIENT_SECRET:-}
    PSE_OIDC_GROUPS_CLAIM: ${PSE_OIDC_GROUPS_CLAIM:-}
    PSE_OIDC_SCOPES: ${PSE_OIDC_SCOPES:-}
    PSE_PUBLISH: ${PSE_PUBLISH:-127.0.0.1:8000}
    PSE_REQUIRE_TOTP: ${PSE_REQUIRE_TOTP:-1}
    PSE_SECRET_KEY: ${PSE_SECRET_KEY:-}
    PSE_SMTP_URL: ${PSE_SMTP_URL:-}
    PSE_TLS_PROXY: ${PSE_TLS_PROXY:-}
    PSE_WEB_PROCESSES: ${PSE_WEB_PROCESSES:-}
  volumes:
    - data:/data
    - backups:/backups
    - database-socket:/var/run/postgresql

services:
  web:
    <<: *app
    command: pse serve --host 0.0.0.0 --port 8000
    ports:
      - "${PSE_PUBLISH:-127.0.0.1:8000}:8000"
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      # Directly, whatever outbound proxy the container has been given.
      test: no_proxy='*' python -c "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/ready/')"
      interval: 10s
      start_period: 5m

  worker:
    <<: *app
    command: celery -A pse_reporting worker --queues bulk --concurrency 2
    cpu_shares: 128 # pages come first, and `nice` has no force between containers
    depends_on: &after-web
      web:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test: celery -A pse_reporting inspect ping --destination celery@$$(hostname)
      interval: 60s
      start_period: 60s

  # Alerts and their mail never wait for an import or a training.
  urgent-worker:
    <<: *app
    command: celery -A pse_reporting worker --queues urgent --concurrency 2 --hostname urgent@%h
    depends_on: *after-web
    healthcheck:
      test: celery -A pse_reporting inspect ping --destination urgent@$$(hostname)
      interval: 60s
      start_period: 60s

  beat:
    <<: *app
    command: celery -A pse_reporting beat
    depends_on: *after-web
    healthcheck:
      test: find $$PSE_DATA_DIR -maxdepth 1 -name 'beat-schedule*' -mmin -2 | grep -q .
      interval: 60s
      start_period: 60s

  # It has no network, and so no password: only containers that mount its socket can reach it.
  postgres:
    image: postgres:15-trixie # another Debian release can sort text differently, which damages indexes
    # An error's line would hold the time, and can quote a statement or a value. Faults of the server are logged.
    command: >-
      postgres
      -c log_min_messages=log
      -c log_min_error_statement=panic
      -c log_error_verbosity=terse
      -c log_statement=none
    restart: unless-stopped
    network_mode: none
    environment:
      POSTGRES_USER: pse
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - database-socket:/var/run/postgresql
    healthcheck:
      # Over loopback, where the temporary server of the first start does not listen.
      test: pg_isready --host 127.0.0.1 --username pse
      interval: 5s
      start_period: 60s

  # It carries only wake-up calls, so it stores nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""
    healthcheck:
      test: redis-cli ping
      interval: 5s

volumes:
  backups:
  data:
  database:
  database-socket:
