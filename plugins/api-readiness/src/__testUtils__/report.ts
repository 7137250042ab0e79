export const NOTHING = {
  time: { requestable: 0, blocked: 0, unknown: 0 },
  requests: { made: 0, worked: 0, failed: 0, mistakes: 0 },
  incidents: { count: 0, causes: [] },
};

export const figures = (more = {}) => ({
  ...NOTHING,
  time: { requestable: 86_400, blocked: 0, unknown: 0 },
  requestable: 100,
  instances: 1,
  ...more,
});

export const anApiReport = (kind: string, more = {}) => ({
  api: `${kind.toLowerCase()}s.example.org`,
  kind,
  current: figures(),
  previous: NOTHING,
  isUnused: false,
  misses: [],
  ...more,
});

export const aReport = (apis: object[], more = {}) => ({
  from: '2026-09-01',
  until: '2026-09-30',
  hasSampleData: false,
  apis,
  ...more,
});
