# Terra Machina on PostgreSQL, behind Caddy, which fetches its own certificate.
# Put DOMAIN and DATABASE_PASSWORD (letters and digits) in a file named .env beside this one.
services:
  app:
    build: .
    command: terramachina serve --host 0.0.0.0 --workers 2
    environment:
      DATABASE_URL: postgres://terramachina:${DATABASE_PASSWORD:?set it in .env}@database/terramachina
      TERRAMACHINA_URL: https://${DOMAIN:?set it in .env}
      # No port of this service is published, so only Caddy can reach it.
      TERRAMACHINA_PROXIES: "*"
    volumes: [data:/data]
    depends_on:
      database: {condition: service_healthy}
    init: true
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: terramachina
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username terramachina
      interval: 2s
      retries: 30
    restart: unless-stopped

  proxy:
    image: caddy:2
    command: caddy reverse-proxy --from ${DOMAIN} --to app:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]
    restart: unless-stopped

volumes:
  data:
  database:
  certificates:
