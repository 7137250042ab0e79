import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  apiReadinessDetailsReadPermission,
  apiReadinessReadPermission,
  type Diagnosis,
  type ExplainInput,
} from 'backstage-plugin-api-readiness-common';
import type { Authorizer } from '../../permissions/Authorizer';
import type { ExplanationService } from './ExplanationService';

export class AuthorizedExplanations {
  constructor(
    private readonly service: ExplanationService,
    private readonly authorizer: Authorizer,
  ) {}

  async explain(
    input: ExplainInput,
    credentials: BackstageCredentials,
  ): Promise<Diagnosis> {
    await this.authorizer.require(apiReadinessReadPermission, credentials);
    return this.service.explain(input, async estate => {
      const grant = await this.authorizer.grant(
        apiReadinessDetailsReadPermission,
        credentials,
      );
      // The answer can name roles and bindings in any namespace of the estate.
      return grant.allowsAllOf(estate);
    });
  }
}
