nodeLinker: node-modules
enableTelemetry: false

# Backstage's own peer ranges disagree with each other, and nothing here can change that.
logFilters:
  - { code: YN0002, level: discard }
  - { code: YN0060, level: discard }
  - { code: YN0086, level: discard }
