commit: 825ba96
# The clock of the tests. The answers were recorded at this time, and the dumps five minutes before.
now: '2026-12-26T00:00:00Z'
# The caller is a member of this group, and has these permissions and no others.
owner: group:default/storage
permissions:
  - api-readiness.read
  - api-readiness.details.read
  - api-readiness.review
  - api-readiness.refresh
  - api-readiness.override
