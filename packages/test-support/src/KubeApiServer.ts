import { generateKeyPairSync, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import https from 'node:https';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { Scratch, writeFiles } from './files';
import type { KubeCondition, KubeObject } from './objects';
import { freePort, RunningProgram } from './programs';
import { eventually } from './waiting';

/** `portal` may do nothing until a test grants it a role. */
export type KubeUser = 'admin' | 'portal';

interface Resource {
  name: string;
  kind: string;
  namespaced: boolean;
}

/** A real kube-apiserver and its etcd, on loopback. No controller runs: tests write status themselves. */
export class KubeApiServer {
  static readonly programs = ['kube-apiserver', 'etcd'];

  readonly tokens: Record<KubeUser, string> = {
    admin: randomUUID(),
    portal: randomUUID(),
  };
  readonly #scratch = new Scratch();
  #etcd?: RunningProgram;
  #server?: RunningProgram;
  #etcdUrl = '';
  #port = 0;

  static async start(): Promise<KubeApiServer> {
    const server = new KubeApiServer();
    await server.#startEtcd();
    await server.resume();
    return server;
  }

  get url(): string {
    return `https://127.0.0.1:${this.#port}`;
  }

  get caFile(): string {
    return path.join(this.#scratch.root, 'certs/apiserver.crt');
  }

  /** A kubeconfig whose contexts are `admin` and `portal`. */
  get kubeconfig(): string {
    return path.join(this.#scratch.root, 'kubeconfig');
  }

  /** A kubeconfig for tools that take its current context. */
  kubeconfigOf(user: KubeUser): string {
    const config = {
      ...JSON.parse(fs.readFileSync(this.kubeconfig, 'utf8')),
      'current-context': user,
    };
    fs.writeFileSync(`${this.kubeconfig}.${user}`, JSON.stringify(config));
    return `${this.kubeconfig}.${user}`;
  }

  /** Every request that the `portal` user has made. */
  get portalRequests(): { verb: string; requestURI: string }[] {
    const lines = fs
      .readFileSync(path.join(this.#scratch.root, 'audit.log'), 'utf8')
      .split('\n');
    return lines.slice(0, -1).map(line => JSON.parse(line));
  }

  async #startEtcd(): Promise<void> {
    const { root } = this.#scratch;
    this.#etcdUrl = `http://127.0.0.1:${await freePort()}`;
    const peer = `http://127.0.0.1:${await freePort()}`;
    this.#port = await freePort();
    const users = Object.keys(this.tokens) as KubeUser[];
    writeFiles(root, {
      'sa.key': generateKeyPairSync('rsa', {
        modulusLength: 2048,
      }).privateKey.export({ type: 'pkcs1', format: 'pem' }),
      'tokens.csv': `${this.tokens.admin},admin,1,system:masters\n${this.tokens.portal},portal,2\n`,
      'audit.json': JSON.stringify({
        apiVersion: 'audit.k8s.io/v1',
        kind: 'Policy',
        omitStages: ['ResponseStarted', 'ResponseComplete'],
        rules: [{ level: 'Metadata', users: ['portal'] }],
      }),
      kubeconfig: JSON.stringify({
        apiVersion: 'v1',
        kind: 'Config',
        clusters: [
          {
            name: 'test',
            cluster: {
              server: this.url,
              'certificate-authority': 'certs/apiserver.crt',
            },
          },
        ],
        users: users.map(name => ({
          name,
          user: { token: this.tokens[name] },
        })),
        contexts: users.map(name => ({
          name,
          context: { cluster: 'test', user: name },
        })),
        'current-context': 'portal',
      }),
    });
    const flags = {
      'data-dir': 'etcd',
      'listen-client-urls': this.#etcdUrl,
      'advertise-client-urls': this.#etcdUrl,
      'listen-peer-urls': peer,
      'initial-advertise-peer-urls': peer,
      'initial-cluster': `default=${peer}`,
      'unsafe-no-fsync': 'true',
    };
    this.#etcd = new RunningProgram('etcd', toFlags(flags), { cwd: root });
  }

  /** Starts the API server again, with the same port and data. */
  async resume(): Promise<void> {
    const flags = {
      'etcd-servers': this.#etcdUrl,
      'cert-dir': 'certs',
      'secure-port': this.#port,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'endpoint-reconciler-type': 'none',
      'service-account-key-file': 'sa.key',
      'service-account-signing-key-file': 'sa.key',
      'service-account-issuer': this.url,
      'service-cluster-ip-range': '10.96.0.0/24',
      'token-auth-file': 'tokens.csv',
      'authorization-mode': 'RBAC',
      'audit-policy-file': 'audit.json',
      'audit-log-path': 'audit.log',
    };
    this.#server = new RunningProgram('kube-apiserver', toFlags(flags), {
      cwd: this.#scratch.root,
    });
    await this.#server.ready(() => this.request('GET', '/readyz'));
  }

  /** Kills the API server, and keeps its data. */
  async halt(): Promise<void> {
    await this.#server?.stop('SIGKILL');
  }

  async stop(): Promise<void> {
    await this.halt();
    await this.#etcd?.stop('SIGKILL');
    this.#scratch.remove();
  }

  /** Sends a request as the administrator, and throws unless it succeeds. */
  request<T = unknown>(
    method: string,
    url: string,
    body?: unknown,
    type = 'application/json',
  ): Promise<T> {
    const headers = {
      authorization: `Bearer ${this.tokens.admin}`,
      'content-type': type,
    };
    return new Promise((resolve, reject) => {
      const request = https.request(
        this.url + url,
        { method, headers, ca: fs.readFileSync(this.caFile, 'utf8') },
        async response => {
          const answer = await text(response).catch(String);
          const status = response.statusCode ?? 500;
          if (status >= 300)
            reject(
              Object.assign(
                new Error(`${method} ${url}: ${status} ${answer}`),
                { status, answer },
              ),
            );
          else resolve(answer.startsWith('{') ? JSON.parse(answer) : answer);
        },
      );
      request
        .on('error', reject)
        .end(typeof body === 'object' ? JSON.stringify(body) : body);
    });
  }

  /** Creates or updates objects in order, and then their status, as their controllers would. */
  async apply(objects: KubeObject[]): Promise<void> {
    const namespaces = new Set(
      objects.flatMap(({ metadata }) => metadata.namespace ?? []),
    );
    const all = [
      ...[...namespaces].map((name): KubeObject => ({
        apiVersion: 'v1',
        kind: 'Namespace',
        metadata: { name },
      })),
      ...objects,
    ];
    for (const {
      status,
      metadata: { uid, creationTimestamp, generation, ...metadata },
      ...rest
    } of all) {
      const url = await this.#urlOf({ ...rest, metadata });
      const stored = await this.request<KubeObject>(
        'PATCH',
        `${url}?fieldManager=test&force=true`,
        { ...rest, metadata },
        'application/apply-patch+yaml',
      );
      // The server counts generations itself, so a condition that was current is given the server's number.
      const conditions = (
        status?.conditions as KubeCondition[] | undefined
      )?.map(item =>
        generation && item.observedGeneration === generation
          ? { ...item, observedGeneration: stored.metadata.generation }
          : item,
      );
      if (status && rest.kind !== 'CustomResourceDefinition')
        await this.request(
          'PATCH',
          `${url}/status`,
          { status: { ...status, conditions } },
          'application/merge-patch+json',
        );
    }
  }

  /** The server's response to a dry-run create of an object, given as YAML or JSON. */
  async dryRun(
    collection: string,
    manifest: string,
  ): Promise<{ accepted: boolean; answer: string }> {
    try {
      const stored = await this.request(
        'POST',
        `${collection}?dryRun=All&fieldValidation=Strict`,
        manifest,
        'application/yaml',
      );
      return { accepted: true, answer: JSON.stringify(stored) };
    } catch (error) {
      const { status, answer } = error as { status: number; answer: string };
      if (status !== 400 && status !== 422) throw error;
      return { accepted: false, answer };
    }
  }

  async delete(objects: KubeObject[]): Promise<void> {
    for (const object of objects)
      await this.request('DELETE', await this.#urlOf(object));
  }

  /** Binds a ClusterRole to the `portal` user. */
  grant(role: KubeObject): Promise<void> {
    const apiGroup = 'rbac.authorization.k8s.io';
    const { name } = role.metadata;
    return this.apply([
      role,
      {
        apiVersion: `${apiGroup}/v1`,
        kind: 'ClusterRoleBinding',
        metadata: { name },
        roleRef: { apiGroup, kind: 'ClusterRole', name },
        subjects: [{ apiGroup, kind: 'User', name: 'portal' }],
      },
    ]);
  }

  #urlOf({ apiVersion, kind, metadata }: KubeObject): Promise<string> {
    const base = `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}`;
    // A CRD that was just made takes a moment to be served.
    return eventually(async () => {
      const { resources } = await this.request<{ resources: Resource[] }>(
        'GET',
        base,
      );
      const resource = resources.find(
        candidate => candidate.kind === kind && !candidate.name.includes('/'),
      );
      if (!resource) throw new Error(`${apiVersion} has no ${kind}`);
      return `${base}${resource.namespaced ? `/namespaces/${metadata.namespace}` : ''}/${resource.name}/${metadata.name}`;
    }, 15_000);
  }
}

function toFlags(flags: Record<string, string | number>): string[] {
  return Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
}
