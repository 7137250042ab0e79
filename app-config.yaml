# The demo portal. Relative paths outside apiReadiness start from packages/backend, where the backend runs.
app:
  title: API Readiness
  baseUrl: http://localhost:3000
  extensions:
    - app/routes:
        config:
          redirects:
            - { from: /, to: /api-readiness }
    - catalog-filter:catalog/kind:
        config:
          initialFilter: api
    - catalog-filter:catalog/list:
        config:
          initialFilter: all
    # Our entities have no relations for these cards to show.
    - entity-card:catalog/has-components: false
    - entity-card:catalog/has-resources: false

organization:
  name: Example Platform

backend:
  baseUrl: http://localhost:7007
  listen:
    host: 127.0.0.1
    port: 7007
  cors:
    origin: http://localhost:3000
    credentials: true
  csp:
    # Safari would otherwise ask for https://localhost.
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
    connection:
      directory: ../../.data/demo
  logger:
    # `scripts/start` logs only warnings, and an audit line is not one.
    overrides:
      - matchers:
          isAuditEvent: true
          plugin: api-readiness
          severityLevel: /^(medium|high|critical)$/
        level: info
  actions:
    pluginSources: [api-readiness]

auth:
  providers:
    guest:
      userEntityRef: user:default/guest
      # For a sign-in before the catalog has read examples/org.yaml.
      ownershipEntityRefs:
        [
          user:default/guest,
          group:default/observability,
          group:default/platform,
        ]

permission:
  enabled: true

catalog:
  locations:
    - type: file
      target: ../../examples/org.yaml
      rules:
        - allow: [User, Group]
    - type: file
      target: ../../examples/template.yaml
      rules:
        - allow: [Template]

search:
  collators:
    apiReadiness:
      schedule:
        initialDelay: { seconds: 15 }
        frequency: { minutes: 1 }
        timeout: { minutes: 2 }

# Add clusters here to use them as `cluster:` estates.
kubernetes:
  serviceLocatorMethod:
    type: multiTenant
  clusterLocatorMethods: []

apiReadiness:
  admins: [user:default/guest]
  catalog:
    formDecorators: true
    placeholderOwners: true
    instances: { enabled: true }
  repositories:
    - path: ./examples/platform
  estates:
    - { name: prod-eu, snapshot: ./examples/estates/prod-eu.yaml }
    - { name: prod-us, snapshot: ./examples/estates/prod-us.yaml }
    - { name: staging, snapshot: ./examples/estates/staging.yaml }
