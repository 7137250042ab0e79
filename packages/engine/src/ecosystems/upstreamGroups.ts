/** The domains of widely installed projects and vendors. Each covers the groups below it. */
const UPSTREAM_DOMAINS = `
  actions.github.com akuity.io altinity.com amazonaws.com apache.org aquasecurity.github.io
  argoproj.io aws.amazon.com azure.com backube banzaicloud.com banzaicloud.io bitnami.com carvel.dev
  cattle.io ceph.io cert-manager.io chaos-mesh.org cilium.io clastix.io cloud.google.com cncf.io
  cnpg.io confluent.io containo.us coreos.com crossplane.io crunchydata.com dapr.io datadoghq.com
  dragonflydb.io dynatrace.com elastic.co envoyproxy.io external-secrets.io flagger.app fluent.io
  fluxcd.controlplane.io fluxcd.io gardener.cloud gatekeeper.sh getambassador.io gke.io grafana.com
  hashicorp.com infisical.com integreatly.org istio.io jaegertracing.io k14s.io k8s.aws k8s.io
  k8up.io karmada.io karpenter.sh keda.sh keycloak.org kgateway.dev knative.dev konghq.com kratix.io
  kro.run kruise.io kserve.io kubeflow.org kubernetes.io kubevela.io kubevirt.io kubewarden.io
  kuma.io kyverno.io linkerd.io litmuschaos.io longhorn.io mariadb.com metal3.io metallb.io
  microsoft.com min.io mongodb.com nats.io nginx.org nvidia.com oam.dev objectbucket.io
  onepassword.com open-cluster-management.io openebs.io openshift.io opentelemetry.io
  operatorframework.io opster.io opstreelabs.in oracle.com percona.com projectcalico.org
  projectcontour.io rabbitmq.com ray.io redpanda.com rook.io sigstore.dev solo.io spiffe.io
  spotahome.com stackgres.io strimzi.io summerwind.dev tailscale.com tekton.dev tigera.io traefik.io upbound.io
  velero.io victoriametrics.com volcano.sh wgpolicyk8s.io x-k8s.io zalan.do zalando.org
`
  .trim()
  .split(/\s+/);

/** The well-known domain that an API group is under, if any. */
export function upstreamDomainOf(group: string): string | undefined {
  return UPSTREAM_DOMAINS.find(domain => `.${group}`.endsWith(`.${domain}`));
}

/** The registered domain of a group: `acme.io` for `db.acme.io`. */
export function domainOf(group: string): string {
  const isShared =
    /\.(?:(?:co|com|org|net|ac|gov)\.[a-z]{2}|git(?:hub|lab)\.io)$/.test(group);
  return group
    .split('.')
    .slice(isShared ? -3 : -2)
    .join('.');
}
