import type { KubeTransport } from 'api-readiness-engine';
import type { LiveEstateSettings } from '../config/estates';
import type { Settings } from '../config/settings';
import type { HostClient } from '../hosts/HostClient';
import type { RepositoryLoader } from '../hosts/loadRepository';
import type { Teams } from '../permissions/Teams';
import type { Journal } from '../pullRequests/Journal';
import { Proposer } from '../pullRequests/Proposer';
import type { Stores } from '../state/openStores';
import type { ReadinessReader } from '../state/ReadinessReader';
import { EvidenceService } from './evidence/EvidenceService';
import { ExplanationService } from './explanations/ExplanationService';
import { HistoryService } from './history/HistoryService';
import { InboxService } from './inbox/InboxService';
import { DefectDrafter } from './ownerActions/DefectDrafter';
import { OwnerActionService } from './ownerActions/OwnerActionService';
import { PlatformFiles } from './ownerActions/PlatformFiles';
import { VerdictPreviewer } from './ownerActions/VerdictPreviewer';
import { IncidentInstances } from './readiness/IncidentInstances';
import { InventoryService } from './readiness/InventoryService';
import { ReadinessService } from './readiness/ReadinessService';
import { FormAidService } from './requests/FormAidService';
import { ReferenceService } from './reference/ReferenceService';
import type { ReportService } from './report/ReportService';
import { TeamUse } from './report/TeamUse';
import { PublishService } from './requests/PublishService';
import { RequestService } from './requests/RequestService';
import { ReviewService } from './reviews/ReviewService';
import { TrackingService } from './tracking/TrackingService';
import { WatchService } from './watches/WatchService';

interface Dependencies {
  settings: Settings;
  stores: Stores;
  reader: ReadinessReader;
  report: ReportService;
  teams: Teams;
  hosts: HostClient;
  journal: Journal;
  transportFor(estate: LiveEstateSettings): KubeTransport;
  loadRepository: RepositoryLoader;
  refresh(): Promise<unknown>;
}

/** Creates the services that routes call. Each feature has a folder, with its service and its routes. */
export function createServices({
  settings,
  stores,
  reader,
  report,
  teams,
  hosts,
  journal,
  transportFor,
  loadRepository,
  refresh,
}: Dependencies) {
  const { redact } = settings;
  const { causes } = settings.extensions;
  const proposer = new Proposer(journal);
  const requests = new RequestService(reader, settings, transportFor);
  const evidence = new EvidenceService(
    reader,
    stores.failures,
    settings.evidence.mask,
  );
  return {
    readiness: new ReadinessService(
      reader,
      stores.instances,
      new IncidentInstances(stores, causes),
      teams,
      redact,
      causes,
    ),
    inventory: new InventoryService(reader),
    requests,
    formAids: new FormAidService(reader, stores, teams, settings),
    publishing: new PublishService({
      requests,
      reader,
      settings,
      stores,
      hosts,
      proposer,
    }),
    reference: new ReferenceService(reader, stores.instances, settings),
    watches: new WatchService(reader, stores.watches, settings),
    tracking: new TrackingService(reader, stores, settings),
    inbox: new InboxService(reader, stores, settings, report),
    reviews: new ReviewService(reader, stores.reviews, redact),
    ownerActions: new OwnerActionService(
      reader,
      settings,
      new PlatformFiles(settings, hosts, loadRepository),
      new VerdictPreviewer(reader, stores.instances, settings),
      stores.pullRequests,
      proposer,
    ),
    defects: new DefectDrafter(reader, evidence, settings.evidence.mask),
    evidence,
    history: new HistoryService(reader, stores.history),
    report,
    teamUse: new TeamUse(stores.instances, teams),
    explanations: new ExplanationService(
      reader,
      stores.estates,
      settings,
      causes,
      transportFor,
    ),
    refresh,
  };
}

export type Services = ReturnType<typeof createServices>;
