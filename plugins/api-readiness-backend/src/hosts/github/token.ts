import type { GithubCredentialsProvider } from '@backstage/integration';
import { errorMessage } from 'api-readiness-engine/internal';
import type { HostProject } from '../project';
import { appNotInstalled } from '../refusals';

/** Backstage throws plain errors for these. */
const NO_ACCESS = /does not have access to a repository|is suspended/;

export async function githubToken(
  credentials: GithubCredentialsProvider,
  project: HostProject,
): Promise<string | undefined> {
  try {
    return (await credentials.getCredentials({ url: project.webUrl })).token;
  } catch (error) {
    throw NO_ACCESS.test(errorMessage(error))
      ? appNotInstalled(project)
      : error;
  }
}
