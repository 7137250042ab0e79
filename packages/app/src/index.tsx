import '@backstage/ui/css/styles.css';
import { createApp } from '@backstage/frontend-defaults';
import catalog from '@backstage/plugin-catalog/alpha';
import notifications from '@backstage/plugin-notifications/alpha';
import scaffolder from '@backstage/plugin-scaffolder/alpha';
import search from '@backstage/plugin-search/alpha';
import signals from '@backstage/plugin-signals/alpha';
import userSettings from '@backstage/plugin-user-settings/alpha';
import apiReadiness from 'backstage-plugin-api-readiness';
import { createRoot } from 'react-dom/client';

const app = createApp({
  features: [
    apiReadiness,
    catalog,
    scaffolder,
    search,
    notifications,
    signals,
    userSettings,
  ],
});

const container = document.getElementById('root');
if (container) createRoot(container).render(app.createRoot());
