import type { Resource } from '../../model/observation';

/** What a vendor says of the thing behind a managed resource. It is one more node of the tree. @public */
export interface VendorReport {
  vendor: string;
  kind: string;
  name?: string;
  state: 'ready' | 'not-ready' | 'error' | 'missing' | 'unknown';
  summary: string;
  message?: string;
}

/** A read-only view of a vendor, from one estate. @public */
export interface VendorView {
  /** Changes whenever a report could. */
  revision: string;
  /** Nothing for a resource that is none of this vendor's, or that no observer covers. */
  reportOn(
    resource: Pick<
      Resource,
      'group' | 'kind' | 'namespace' | 'name' | 'picked'
    >,
  ): VendorReport | undefined;
}
