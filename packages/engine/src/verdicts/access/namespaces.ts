import { isSameKind, NAMESPACE } from '../../model/kinds';
import type { Observation } from '../../model/observation';
import { unique } from '../../util/json/values';
import { rbacObjectsIn, type RbacObject } from './Rbac';

/** Who owns an estate's namespaces. */
export interface EstateNamespaces {
  /** Pairs of a namespace and its owner, from annotations. Absent if the Namespaces have never been read. */
  owners?: [namespace: string, owner: string][];
  /** The namespaces that controllers run in. */
  controllers: string[];
}

const WRITE_VERBS = ['*', 'create', 'update', 'patch', 'delete'];
/** Creating a token review or an access review writes nothing. */
const REVIEW_GROUPS = ['authentication.k8s.io', 'authorization.k8s.io'];

/** A ServiceAccount that may write in every namespace is a controller's. */
function controllerNamespaces(rbac: RbacObject[]): string[] {
  const clusterWide = rbac.filter(({ namespace }) => namespace === undefined);
  const writingRoles = new Set(
    clusterWide
      .filter(item => item.type === 'role')
      .filter(({ rules }) =>
        rules.some(
          ({ verbs, groups }) =>
            verbs.some(verb => WRITE_VERBS.includes(verb)) &&
            groups.some(group => !REVIEW_GROUPS.includes(group)),
        ),
      )
      .map(({ name }) => name),
  );
  return unique(
    clusterWide
      .filter(item => item.type === 'binding')
      .filter(({ role }) => writingRoles.has(role.name))
      .flatMap(({ subjects }) =>
        subjects.flatMap(({ namespace }) => namespace ?? []),
      ),
  ).sort();
}

/** @param earlier - Used for whatever cannot be read now, so that an outage does not widen access. */
export function namespacesIn(
  observation: Observation,
  earlier?: EstateNamespaces,
): EstateNamespaces {
  const { items, kinds, isComplete } = observation;
  const reading = kinds.find(kind => isSameKind(kind, NAMESPACE));
  const isRead = reading ? !reading.error : isComplete;
  const rbac = rbacObjectsIn(observation);
  return {
    owners: isRead
      ? items
          .filter(item => item.type === 'namespace')
          .map(({ name, owner }): [string, string] => [name, owner])
          .sort()
      : earlier?.owners,
    controllers: rbac
      ? controllerNamespaces(rbac)
      : (earlier?.controllers ?? []),
  };
}
