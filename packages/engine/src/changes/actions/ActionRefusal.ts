import type { OwnerActionPreview } from 'backstage-plugin-api-readiness-common';

/** A reason why an owner's action cannot be applied. It is shown to the owner, and is not a server error. */
export class ActionRefusal extends Error {
  constructor(
    readonly code: NonNullable<OwnerActionPreview['failure']>['code'],
    message: string,
  ) {
    super(message);
  }
}
