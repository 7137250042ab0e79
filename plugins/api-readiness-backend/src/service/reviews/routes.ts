import {
  apiReadinessReadPermission,
  apiReadinessReviewPermission,
  reviewInputSchema,
  reviewItemSchema,
  reviewSchema,
  reviewsQuerySchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { READ_AND_DETAILS } from '../../permissions/requireRead';
import { routeFactory } from '../rest/route';
import type { AuthorizedReviews } from './AuthorizedReviews';

const route = routeFactory<{ reviews: AuthorizedReviews }>();

export const reviewRoutes = [
  route({
    method: 'get',
    path: '/reviews',
    id: 'listReviews',
    summary: 'The review queue, the most urgent first',
    permission: apiReadinessReadPermission,
    variesBy: {
      permissions: [...READ_AND_DETAILS, apiReadinessReviewPermission],
      identity: true,
    },
    query: reviewsQuerySchema,
    result: { pageOf: reviewItemSchema },
    handle: ({ reviews }, { query, credentials }) =>
      reviews.list(query, credentials),
  }),
  route({
    method: 'post',
    path: '/reviews',
    id: 'addReview',
    summary: 'Endorse an item, or ask for a change',
    permission: apiReadinessReviewPermission,
    body: reviewInputSchema,
    status: 201,
    result: reviewSchema,
    handle: ({ reviews }, { body, credentials, request }) =>
      reviews.add(body, credentials, request),
  }),
];
