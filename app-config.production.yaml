# Merged over app-config.yaml, for any number of replicas. The portal in this repository has only guest
# sign-in, which this file turns off: copy these settings into a portal that has your own sign-in.
app:
  baseUrl: ${PORTAL_URL}

backend:
  baseUrl: ${PORTAL_URL}
  listen:
    host: 0.0.0.0
  cors:
    origin: ${PORTAL_URL}
  database:
    client: pg
    connection:
      directory: null
      host: ${POSTGRES_HOST}
      port: ${POSTGRES_PORT}
      user: ${POSTGRES_USER}
      password: ${POSTGRES_PASSWORD}

auth:
  providers:
    guest: null

integrations:
  github:
    - host: github.com
      token: ${GITHUB_TOKEN}

catalog:
  locations: []

apiReadiness:
  catalog:
    # Instance entities would show tenants' names to anyone who can read the catalog.
    instances: { enabled: false }
  repositories:
    - url: ${PLATFORM_REPOSITORY_URL}
  estates:
    # See deploy/estate-rbac.yaml for its ServiceAccount.
    - { name: here, inCluster: true }
