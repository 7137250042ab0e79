import type { Api } from './schemas/api';
import { instanceStateSchema, type InstanceCounts } from './schemas/instance';
import type { OpenCriterion } from './schemas/knowledge';
import type { ReviewReason } from './schemas/review';
import type { Finding, Verdict } from './schemas/verdict';

/** @public */
export const VERDICT_LABELS: Record<Verdict, string> = {
  unknown: 'Unknown',
  'not-installed': 'Not installed',
  blocked: 'Blocked',
  degraded: 'Degraded',
  usable: 'Usable',
  unproven: 'Unproven',
};

/** @public */
export const REVIEW_REASON_LABELS: Record<ReviewReason, string> = {
  'readers-widened': 'More users can now read this credential',
  'defect-removed': 'Related defect removed',
  'defect-filed': 'Related defect reported upstream',
  'run-out': 'Expired',
  changed: 'Changed since last review',
  overdue: 'Overdue',
  'proof-seen': 'Proof seen',
  'never-reviewed': 'Never reviewed',
  proposed: 'Proposed',
  'changes-requested': 'Changes requested',
  parked: 'Parked',
  inferred: 'Inferred, not seen',
};

/** An API's display name: its kind, plus its group if another API has the same kind. */
export function labelOfApi({
  kind,
  label,
}: Pick<Api, 'kind' | 'label'>): string {
  return label ?? kind;
}

/** An API's label, after its title if that is more than the kind in words: "File store (Bucket)". */
export function nameWithKind(
  api: Pick<Api, 'kind' | 'label' | 'title'>,
): string {
  const { kind, title = kind } = api;
  const label = labelOfApi(api);
  const letters = (text: string) => text.replaceAll(' ', '').toLowerCase();
  return letters(title) === letters(kind) ? label : `${title} (${label})`;
}

/** "1 instance", "2 instances". @public */
export function countOf(
  count: number,
  singular: string,
  plural = `${singular}s`,
): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** "1 failing, 9 healthy". @public */
export function describeCounts(counts: InstanceCounts): string {
  return instanceStateSchema.options
    .filter(state => counts[state])
    .map(state => `${counts[state]} ${state}`)
    .join(', ');
}

/** The tag and the start of the digest, which is what people compare by eye. @public */
export function shortVersion(image: string): string {
  const [name, digest] = image.split('@');
  const tag = /:([^:/]+)$/.exec(name)?.[1];
  return (
    [tag, digest?.slice(0, 'sha256:'.length + 12)].filter(Boolean).join('@') ||
    'latest'
  );
}

/** Whether an image has a range of versions, such as `>=v2.0.0`, in place of a tag. */
export function isRange(image: string): boolean {
  return !/\{\{|\$\{/.test(image) && /[<>=~^*|, ]/.test(shortVersion(image));
}

/** Whether the finding comes from a backend module's check. */
export function isModuleFinding({ code }: Finding): boolean {
  return code.includes('/');
}

/** The API's findings, from every estate, on who can read the resource that a narrowing exposes. @public */
export function exposureOf(
  { estates }: Pick<Api, 'estates'>,
  narrowing: string,
): (Finding & { estate: string })[] {
  return Object.entries(estates).flatMap(([estate, { findings }]) =>
    findings
      .filter(finding => finding.narrowing === narrowing)
      .map(finding => ({ ...finding, estate })),
  );
}

/** Says on which estates a criterion is proven, and whether the vendor confirms it. @public */
export function describeProven({
  provenOn,
  vendorAgreedOn = [],
}: Pick<OpenCriterion, 'provenOn' | 'vendorAgreedOn'>): string {
  const clusterOnly = provenOn.filter(
    estate => !vendorAgreedOn.includes(estate),
  );
  const sentences = [
    vendorAgreedOn.length > 0 &&
      `On ${vendorAgreedOn.join(', ')}: Ready in the cluster, and the vendor agrees.`,
    clusterOnly.length > 0 &&
      `On ${clusterOnly.join(', ')}: Ready in the cluster; vendor health not checked.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
