import { Container, PluginHeader } from '@backstage/ui';
import { Link as RouterLink, useLocation, useParams } from 'react-router-dom';
import { useUrlState } from '../hooks/useUrlState';
import { REPORT_PATH } from '../routes';
import { ActionDialogs } from './actions/ActionDialogs';
import common from './common/common.module.css';
import { ExplainPage } from './explain/ExplainPage';
import { EvidencePage } from './history/Evidence';
import { InboxPage } from './inbox/InboxPage';
import { FindPage, PLATFORM_PATH } from './overview/FindPage';
import { PlatformPage } from './overview/PlatformPage';
import { SubjectPage } from './overview/SubjectPage';
import styles from './page.module.css';
import { ReportPage } from './report/ReportPage';
import { MyRequestsPage } from './tracking/MyRequestsPage';

const VIEWS = [
  { path: '', label: 'APIs', View: FindPage },
  { path: 'requests', label: 'My requests', View: MyRequestsPage },
  { path: 'inbox', label: 'Inbox', View: InboxPage },
  { path: PLATFORM_PATH, label: 'Platform', View: PlatformPage },
  { path: REPORT_PATH, label: 'Report', View: ReportPage },
  { path: 'evidence', label: 'Evidence', View: EvidencePage },
  { path: 'explain', label: 'Explain a denial', View: ExplainPage },
];

export function Page(): JSX.Element {
  const { pathname } = useLocation();
  const [get] = useUrlState();
  const [api, estate] = [get('showApi'), get('showEstate')];
  const rest = useParams()['*'] ?? '';
  const base = pathname
    .slice(0, pathname.length - rest.length)
    .replace(/\/$/, '');
  // Reviews are the last part of the inbox, and keep their own address.
  const asked = rest.replace(/\/$/, '').replace(/^reviews$/, 'inbox');
  const current = VIEWS.find(({ path }) => path === asked) ?? VIEWS[0];
  return (
    <Container>
      <div className={`${styles.page} ${common.stack}`}>
        <nav aria-label="API Readiness" className={styles.views}>
          {VIEWS.map(({ path, label }) => (
            <RouterLink
              key={path}
              to={path ? `${base}/${path}` : base}
              aria-current={path === current.path ? 'page' : undefined}
            >
              {label}
            </RouterLink>
          ))}
        </nav>
        <ActionDialogs>
          {api || estate ? (
            <SubjectPage subject={api ? { api } : { estate }} />
          ) : (
            <current.View />
          )}
        </ActionDialogs>
      </div>
    </Container>
  );
}

/** The new frontend system gives a page its header. The old one does not. */
export function PageWithHeader(): JSX.Element {
  return (
    <>
      <PluginHeader title="API Readiness" />
      <Page />
    </>
  );
}
