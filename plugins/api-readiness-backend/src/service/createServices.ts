import type { AuditorService } from '@backstage/backend-plugin-api';
import type { KubeTransport } from 'api-readiness-engine/internal';
import type { LiveEstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';
import type { Stores } from '../database/openStores';
import type { HostClient } from '../hosts/HostClient';
import type { Authorizer } from '../permissions/Authorizer';
import type { RepositoryLoader } from '../hosts/loadRepository';
import type { ReadinessReader } from './ReadinessReader';
import { AuthorizedEvidence } from './evidence/AuthorizedEvidence';
import { EvidenceService } from './evidence/EvidenceService';
import { AuthorizedExplanations } from './explanations/AuthorizedExplanations';
import { ExplanationService } from './explanations/ExplanationService';
import { AuthorizedHistory } from './history/AuthorizedHistory';
import { HistoryService } from './history/HistoryService';
import { AuthorizedOwnerActions } from './ownerActions/AuthorizedOwnerActions';
import { DefectDrafter } from './ownerActions/DefectDrafter';
import { OwnerActionService } from './ownerActions/OwnerActionService';
import { PlatformFiles } from './ownerActions/PlatformFiles';
import { VerdictPreviewer } from './ownerActions/VerdictPreviewer';
import { AuthorizedReadiness } from './readiness/AuthorizedReadiness';
import { ReadinessService } from './readiness/ReadinessService';
import { AuthorizedRefresh } from './refresh/AuthorizedRefresh';
import { AuthorizedPublishing } from './requests/AuthorizedPublishing';
import { AuthorizedRequests } from './requests/AuthorizedRequests';
import { PublishService } from './requests/PublishService';
import { RequestService } from './requests/RequestService';
import { AuthorizedReviews } from './reviews/AuthorizedReviews';
import { ReviewService } from './reviews/ReviewService';
import { RequestTracker } from './tracking/RequestTracker';
import { AuthorizedTracking } from './tracking/AuthorizedTracking';
import { TrackingService } from './tracking/TrackingService';

/** What routes and actions call. Every method checks the caller's permissions. */
export interface Services {
  readiness: AuthorizedReadiness;
  requests: AuthorizedRequests;
  publishing: AuthorizedPublishing;
  tracking: AuthorizedTracking;
  reviews: AuthorizedReviews;
  ownerActions: AuthorizedOwnerActions;
  evidence: AuthorizedEvidence;
  history: AuthorizedHistory;
  explanations: AuthorizedExplanations;
  refresh: AuthorizedRefresh;
}

interface Dependencies {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  authorizer: Authorizer;
  auditor: AuditorService;
  hosts: HostClient;
  transportFor(estate: LiveEstateSettings): KubeTransport;
  loadRepository: RepositoryLoader;
  refresh(): Promise<unknown>;
}

/**
 * Each feature has a folder with three parts: a service that does the work and sees no credentials,
 * an `Authorized…` class that checks permissions and audits the outcome, and its routes.
 */
export function createServices({
  settings,
  stores,
  reader,
  authorizer,
  auditor,
  hosts,
  transportFor,
  loadRepository,
  refresh,
}: Dependencies): Services {
  const { redact } = settings;
  const { causes } = settings.extensions;
  const requests = new RequestService(reader, settings, transportFor);
  const tracker = new RequestTracker(stores);
  const evidence = new AuthorizedEvidence(
    new EvidenceService(reader, stores.failures, settings.evidence.mask),
    authorizer,
    auditor,
  );
  return {
    readiness: new AuthorizedReadiness(
      new ReadinessService(reader, stores.instances, redact, causes),
      authorizer,
    ),
    requests: new AuthorizedRequests(requests, tracker, authorizer, auditor),
    publishing: new AuthorizedPublishing(
      new PublishService(requests, reader, settings, stores.instances, hosts),
      tracker,
      authorizer,
      auditor,
      redact,
    ),
    tracking: new AuthorizedTracking(
      new TrackingService(reader, stores, settings),
      authorizer,
    ),
    reviews: new AuthorizedReviews(
      new ReviewService(reader, stores.reviews, redact),
      authorizer,
      auditor,
      redact,
    ),
    ownerActions: new AuthorizedOwnerActions(
      new OwnerActionService(
        reader,
        settings,
        new PlatformFiles(settings, hosts, loadRepository),
        new VerdictPreviewer(settings, transportFor),
        stores.ownerActions,
      ),
      new DefectDrafter(reader, evidence, settings.evidence.mask),
      authorizer,
      auditor,
      redact,
    ),
    evidence,
    history: new AuthorizedHistory(
      new HistoryService(reader, stores.history),
      authorizer,
    ),
    explanations: new AuthorizedExplanations(
      new ExplanationService(
        reader,
        stores.estates,
        settings,
        causes,
        transportFor,
      ),
      authorizer,
    ),
    refresh: new AuthorizedRefresh(refresh, authorizer),
  };
}
