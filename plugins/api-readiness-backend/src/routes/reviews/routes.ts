import {
  reviewInputSchema,
  reviewItemSchema,
  reviewSchema,
  reviewsQuerySchema,
} from 'backstage-plugin-api-readiness-common/internal';
import { DETAILS, READ, REVIEW } from '../../permissions/names';
import { routeFactory } from '../rest/route';
import type { ReviewService } from './ReviewService';

const route = routeFactory<{ reviews: ReviewService }>();

export const reviewRoutes = [
  route({
    method: 'get',
    path: '/reviews',
    id: 'listReviews',
    summary: 'The review queue, the most urgent first',
    needs: [READ],
    uses: [DETAILS, REVIEW],
    reuse: 'personal',
    query: reviewsQuerySchema,
    result: { pageOf: reviewItemSchema },
    handle: ({ reviews }, { query, access }) => reviews.list(query, access),
  }),
  route({
    method: 'post',
    path: '/reviews',
    id: 'addReview',
    summary: 'Endorse an item, or ask for a change',
    needs: [READ, REVIEW],
    targets: async ({ reviews }, { body }) => [
      { permission: REVIEW, scopes: await reviews.scopesOf(body.subject) },
    ],
    audit: (_, { body }) => ({
      eventId: 'review',
      meta: {
        subject: body.subject,
        contentHash: body.contentHash,
        outcome: body.outcome,
        comment: body.comment ?? '',
      },
    }),
    body: reviewInputSchema,
    status: 201,
    result: reviewSchema,
    handle: ({ reviews }, { body, access }) =>
      reviews.add(body, access.requireUser()),
  }),
];
