# Scorekeeper behind Caddy, which gets and renews the certificate. See docs/container.md.
name: scorekeeper # the volumes are named after it, so they don't depend on this folder's name

services:
  app:
    build: .
    environment:
      SCOREKEEPER_PUBLIC_URL: https://${DOMAIN:?write DOMAIN=scores.example.org into .env}
      SCOREKEEPER_OPEN_SIGN_UP: ${SCOREKEEPER_OPEN_SIGN_UP:-false}
      SCOREKEEPER_DATABASE_URL: ${SCOREKEEPER_DATABASE_URL:-}
    volumes:
      - data:/data
    init: true # as process 1, the app would ignore a SIGTERM that comes while it starts
    stop_grace_period: 30s # running requests get 20 s, and then the daily backup is renewed
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:-}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
