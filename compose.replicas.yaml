# Two servers on one PostgreSQL, behind nginx. See "Several servers" in docs/deploying.md.
#   POSTGRES_PASSWORD=<letters and digits> docker compose -f compose.replicas.yaml up -d
name: daogou-replicas

x-daogou: &daogou
  image: daogou
  restart: unless-stopped
  stop_grace_period: 40s
  environment:
    DAOGOU_DATABASE_URL: postgres://daogou:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/daogou
  depends_on:
    postgres: { condition: service_healthy }

services:
  daogou-1:
    <<: *daogou
    build: .
    volumes: [home-1:/data]
  daogou-2:
    <<: *daogou
    # The same build as the first: the console's forms work across servers only then.
    pull_policy: never
    volumes: [home-2:/data]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: daogou
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, daogou]
      interval: 2s
      retries: 30
    volumes: [database:/var/lib/postgresql/data]
  proxy:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["127.0.0.1:3000:80"]
    depends_on: [daogou-1, daogou-2]
    configs:
      - { source: nginx, target: /etc/nginx/conf.d/default.conf }

configs:
  nginx:
    content: |
      resolver 127.0.0.11 valid=2s;
      upstream daogou {
          zone daogou 64k;
          server daogou-1:3000 resolve max_fails=0;
          server daogou-2:3000 resolve max_fails=0;
      }
      server {
          listen 80;
          location / {
              proxy_pass http://daogou;
              proxy_connect_timeout 2s;
              proxy_set_header Host $$http_host;
              proxy_set_header X-Forwarded-Proto $$scheme;
              proxy_set_header X-Forwarded-For $$remote_addr;
              client_max_body_size 100m;
          }
      }

volumes:
  home-1:
  home-2:
  database:
