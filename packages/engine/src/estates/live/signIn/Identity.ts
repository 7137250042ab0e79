import type { KubeConfig } from '@kubernetes/client-node';
import { nextStep } from 'backstage-plugin-api-readiness-common/internal';
import { errorMessage, type Mapping } from '../../../util/json/values';
import { basicAuthorization } from '../connection/dial';
import { EstateSetupError, type KubeRequest } from '../transport';
import { unlessAborted } from '../waiting';
import { CredentialPlugin } from './CredentialPlugin';
import type { Prompts } from './runPlugin';
import { readNamedFile, unusable, type Settings, type User } from './settings';

export interface Certificates {
  ca?: Buffer;
  cert?: Buffer | string;
  key?: Buffer | string;
}

export interface Credentials {
  certificates: Certificates;
  headers: KubeRequest['headers'];
  /** To call after a 401. */
  refuse?(): void;
}

function pem(what: string, data?: string, file?: string): Buffer | undefined {
  if (data) return Buffer.from(data, 'base64');
  return file ? readNamedFile(what, file) : undefined;
}

function bearer(token: string): string {
  if (/\p{Cc}/u.test(token))
    throw unusable('The token has a line break or another control character.');
  return `Bearer ${token}`;
}

export function impersonation(user: User): KubeRequest['headers'] {
  const extra = Object.entries(user['as-user-extra'] ?? {});
  return Object.fromEntries(
    [
      ['user', user.as],
      ['uid', user['as-uid']],
      ['group', user['as-groups']],
      ...extra.map(([key, all]) => [`extra-${encodeURIComponent(key)}`, all]),
    ].flatMap(([name, value]) =>
      value ? [[`impersonate-${name}`, value]] : [],
    ),
  );
}

/** Who a context signs in as. Its files are read for each request, so that a rotated one is picked up. */
export class Identity {
  #lastToken?: string;
  #provider?: KubeConfig;

  constructor(
    private readonly settings: Settings,
    private readonly prompts?: Prompts,
  ) {
    this.#lastToken = settings.user.token;
  }

  async credentials(signal: AbortSignal): Promise<Credentials> {
    const { cluster, user } = this.settings;
    const certificates: Certificates = {
      ca: pem(
        'CA file',
        cluster['certificate-authority-data'],
        cluster['certificate-authority'],
      ),
      cert: pem(
        'client certificate',
        user['client-certificate-data'],
        user['client-certificate'],
      ),
      key: pem('client key', user['client-key-data'], user['client-key']),
    };
    const headers = impersonation(user);
    const token = this.#token();
    if (token) headers.authorization = bearer(token);
    else if (user.username)
      headers.authorization = basicAuthorization(
        user.username,
        user.password ?? '',
      );
    else if (user['auth-provider'])
      Object.assign(headers, await unlessAborted(this.#askProvider(), signal));
    if (!user.exec || headers.authorization || certificates.cert)
      return { certificates, headers };

    const plugin = CredentialPlugin.for(
      user.exec,
      user.exec.provideClusterInfo
        ? this.#clusterInfo(certificates)
        : undefined,
    );
    const given = await plugin.get(signal, this.prompts);
    if (given.token) headers.authorization = bearer(given.token);
    certificates.cert = given.clientCertificateData || undefined;
    certificates.key = given.clientKeyData || undefined;
    return { certificates, headers, refuse: () => plugin.refuse(given) };
  }

  /** As in client-go, the last token stays in use while its file is missing or empty. */
  #token(): string | undefined {
    const { tokenFile } = this.settings.user;
    if (!tokenFile) return this.#lastToken;
    try {
      const token = readNamedFile('token file', tokenFile).toString().trim();
      this.#lastToken = token || this.#lastToken;
    } catch (error) {
      if (!this.#lastToken) throw error;
    }
    return this.#lastToken;
  }

  #clusterInfo({ ca }: Certificates): Mapping {
    const { cluster } = this.settings;
    return {
      server: cluster.server,
      'tls-server-name': cluster['tls-server-name'],
      'insecure-skip-tls-verify': cluster['insecure-skip-tls-verify'],
      'certificate-authority-data': ca?.toString('base64'),
      'proxy-url': cluster['proxy-url'],
      config:
        cluster.extensions?.find(
          ({ name }) => name === 'client.authentication.k8s.io/exec',
        )?.extension ?? null,
    };
  }

  /** `auth-provider` came before plugins. The library that knows it is large, so it is loaded only then. */
  async #askProvider(): Promise<KubeRequest['headers']> {
    const { cluster, user } = this.settings;
    if (!this.#provider) {
      const library: {
        KubeConfig: typeof KubeConfig;
      } = require('@kubernetes/client-node');
      this.#provider = new library.KubeConfig();
      this.#provider.loadFromClusterAndUser(
        { name: 'cluster', server: cluster.server, skipTLSVerify: false },
        { name: 'user', authProvider: user['auth-provider'] },
      );
    }
    const headers: Record<string, string> = {};
    try {
      await this.#provider.applyToHTTPSOptions({ headers });
    } catch (error) {
      throw new EstateSetupError(
        "The kubeconfig's auth-provider failed.",
        nextStep('Portal operator', "renew the estate's credentials."),
        errorMessage(error),
      );
    }
    return headers.Authorization
      ? { authorization: headers.Authorization }
      : {};
  }
}
