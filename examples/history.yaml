# What `scripts/start` needs to tell the demo's story as of today.

# The moment that the other files describe. Every date in them is moved on by the time since then.
today: 2026-09-28T12:00:00Z

# The commits of platform/packages/pins.yaml, with the versions that differ from today's.
commits:
  - date: 2026-07-06T09:30:00Z
    subject: Offer Grafana stacks
    versions:
      function-grafana: sha256:73bcb1a8129f7150a08713406fd304b271a854ec320f800a1854c7d35c808f7f
      provider-grafana: v2.13.0
  - date: 2026-08-25T14:10:00Z
    subject: Offer Git Sync
    versions:
      function-grafana: sha256:deaad89886c52ab473f48f3bb913fbd9b62807510dd5829d878816bbe31aa480
  - date: 2026-09-15T11:00:00Z
    subject: Pass a connection's key by value
    versions:
      function-grafana: sha256:b519971707be260622cea74505115e07a94a1ad32609184bde7536a22c60a492
  - date: 2026-09-22T16:45:00Z
    subject: Name the stack in a connection's errors
