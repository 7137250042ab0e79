import { unique } from '../../util/json/values';
import { compareNames } from '../../util/strings/phrases';
import {
  callerOf,
  Rbac,
  ruleAllows,
  type Binding,
  type RbacSubject,
  type Rule,
} from './Rbac';

const READ_VERBS = ['get', 'list', 'watch'];

/** Someone who can read a resource that holds a credential, and cannot read Secrets there. */
export interface Exposure {
  subject: RbacSubject;
  binding: Binding;
  /** For a ClusterRoleBinding: the namespaces where the subject may read Secrets anyway. */
  except: string[];
}

export function exposuresOf(
  rbac: Rbac,
  exposed: { group: string; resource: string },
  isNamespaced: boolean,
): Exposure[] {
  // A rule that is limited to one object's name still exposes that object's key.
  const readsExposed = (rule: Rule) =>
    READ_VERBS.some(verb =>
      ruleAllows({ ...rule, names: [] }, { user: '', verb, ...exposed }),
    );
  const secretReads = (subject: RbacSubject, namespace?: string) =>
    READ_VERBS.map(verb => ({
      ...callerOf(subject),
      verb,
      group: '',
      resource: 'secrets',
      namespace,
    }));

  return rbac.bindings
    .filter(
      binding =>
        (isNamespaced || binding.namespace === undefined) &&
        rbac.rulesOf(binding)?.some(readsExposed),
    )
    .flatMap(binding =>
      binding.subjects
        .filter(
          subject =>
            !secretReads(subject, binding.namespace).some(request =>
              rbac.allows(request),
            ),
        )
        .map(subject => {
          const elsewhere =
            binding.namespace || !isNamespaced
              ? []
              : secretReads(subject).flatMap(request =>
                  rbac.bindingsWithRule(request),
                );
          return {
            subject,
            binding,
            except: unique(
              elsewhere.flatMap(({ namespace }) => namespace ?? []),
            ).sort(compareNames),
          };
        }),
    );
}
