// The English and Kubernetes vocabulary that linking needs. Nothing here is specific to one platform.

/** `PostgreSQLInstance` is postgre, sql and instance. */
export function wordsOf(identifier: string): string[] {
  return (
    identifier.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z][a-z\d]*/g) ?? []
  ).map(word => word.toLowerCase());
}

/** The same for "access policies", "access-policy" and `AccessPolicy`. */
export function keyOf(words: string[]): string {
  const text = words.join('');
  return text.endsWith('s')
    ? text.replace(/ies$/, 'y').replace(/(?<=ss|x|sh)es$|(?<!s)s$/, '')
    : text;
}

function isOneOf(list: string): (key: string) => boolean {
  const keys = new Set(
    list
      .trim()
      .split(/\s+/)
      .map(word => keyOf([word])),
  );
  return key => keys.has(key);
}

/** After a name, such a noun shows that the API is meant, and not the thing that it provides. */
export const isApiNoun = isOneOf(
  'api claim request composite composition xr xrd cr crd rgd',
);

/** Words that end many kinds, and so do not identify one. */
export const isFiller = isOneOf(
  'request claim instance policy binding config configuration set resource template definition',
);

/** Words that are common on any platform, and so do not identify an API that has them. */
export const isEveryday = isOneOf(`
  name namespace type version labels annotations template selector replicas image package parameters
  resources ports containers rules names group
  apiversion apigroup apikey apiserver displayname clustername hostname username secretname secretkey
  serviceaccount serviceaccountname rolebinding clusterrole clusterrolebinding networkpolicy configmap
  accesspolicy accesscontrol accesskey accesstoken
  storageclass storageclassname ingressclass ingressclassname loadbalancer controlplane healthcheck
  nodeselector matchlabels matchexpressions securitycontext imagepullpolicy imagepullsecrets volumemounts
  livenessprobe readinessprobe startupprobe initcontainers envfrom valuefrom readonly dryrun ipaddress
  providerconfig providerconfigname forprovider deletionpolicy managementpolicies externalsecret
  gatewayapi clusterapi kubernetesapi restapi httpapi kubernetescluster volumeclaim tokenclaim
  pullrequest mergerequest httprequest apirequest networkrequest resourcerequest servicerequest
  featurerequest changerequest userrequest`);
