commit: 505cabe
# The clock of the tests. The answers were recorded at this time, and the dumps one minute before.
# The database began as 0.1.0's dump, so it also holds reviews that recorded no readers.
now: '2026-12-27T02:00:00Z'
# The caller is a member of this group, and has these permissions and no others.
owner: group:default/storage
permissions:
  - api-readiness.read
  - api-readiness.details.read
  - api-readiness.review
  - api-readiness.refresh
  - api-readiness.override
  - api-readiness.change
