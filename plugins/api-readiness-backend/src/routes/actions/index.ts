import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { Services } from '../createServices';
import type { Dispatcher } from '../rest/Dispatcher';
import { registerApiActions } from './apis';
import { registerReportAction } from './report';
import { registerInboxAction } from './inbox';
import { registerRequestActions } from './requests';

/** Read-only actions for Backstage's MCP server. Each calls a route, so the route's permission checks apply. */
export function registerActions(
  registry: ActionsRegistryService,
  dispatcher: Dispatcher<Services>,
): void {
  registerApiActions(registry, dispatcher);
  registerRequestActions(registry, dispatcher);
  registerReportAction(registry, dispatcher);
  registerInboxAction(registry, dispatcher);
}
