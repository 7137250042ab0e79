// Short names, for the table of routes.
export {
  apiReadinessChangePermission as CHANGE,
  apiReadinessCreatePermission as CREATE,
  apiReadinessDetailsReadPermission as DETAILS,
  apiReadinessOverridePermission as OVERRIDE,
  apiReadinessReadPermission as READ,
  apiReadinessRefreshPermission as REFRESH,
  apiReadinessReviewPermission as REVIEW,
} from 'backstage-plugin-api-readiness-common';
