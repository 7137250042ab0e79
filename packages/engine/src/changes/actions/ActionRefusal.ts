import type { OwnerActionPreview } from 'backstage-plugin-api-readiness-common';

/** Something that the owner can act on, and so an answer rather than a fault. */
export class ActionRefusal extends Error {
  constructor(
    readonly code: NonNullable<OwnerActionPreview['failure']>['code'],
    message: string,
  ) {
    super(message);
  }
}
