import { FRAMEWORKS } from '../../ecosystems';
import type { Framework } from '../../ecosystems/types';
import { fingerprint } from '../../util/json/fingerprint';
import { callerOf, Rbac, type Binding } from './Rbac';
import type { AccessRequest } from './request';

/** Says what callers may do on an estate: by its RBAC rules, unless an access review gave another answer. */
export class EstateAccess {
  /** The requests that RBAC denies, by key. A live estate confirms each with an access review. */
  readonly denials = new Map<string, AccessRequest>();

  constructor(
    readonly rbac: Rbac,
    private readonly answers: Readonly<Record<string, boolean>> = {},
  ) {}

  allows(request: AccessRequest): boolean {
    if (this.rbac.allows(request)) return true;
    const key = fingerprint(request);
    this.denials.set(key, request);
    return this.answers[key] ?? false;
  }

  isConfirmed(request: AccessRequest): boolean {
    return this.answers[fingerprint(request)] === false;
  }

  /** The ServiceAccount of a framework's controller. */
  controllerOf({ controller }: Framework): string | undefined {
    return controller && this.#accountIn(controller.isBoundBy);
  }

  providerOf(revision: string): string | undefined {
    return this.#accountIn(binding =>
      FRAMEWORKS.some(framework =>
        framework.isPackageBoundBy?.(binding, revision),
      ),
    );
  }

  #accountIn(isWanted: (binding: Binding) => boolean): string | undefined {
    const account = this.rbac.bindings
      .filter(binding => binding.namespace === undefined && isWanted(binding))
      .flatMap(binding => binding.subjects)
      .find(subject => subject.kind === 'ServiceAccount');
    return account && callerOf(account).user;
  }
}
