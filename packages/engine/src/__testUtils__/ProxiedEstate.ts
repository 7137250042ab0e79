import assert from 'node:assert';
import fs from 'node:fs';
import {
  CONNECTION_API,
  eventually,
  FaultProxy,
} from 'api-readiness-test-support';
import { kubeconfigTransport } from '../estates/live/kubeconfig';
import { LiveEstate, readLiveEstate } from '../estates/live/LiveEstate';
import { TIMING } from '../estates/live/timing';
import { reassess } from '../verdicts/assessEstate';
import { Assessor } from '../verdicts/Assessor';
import { planFor } from '../verdicts/planFor';

// Watches last minutes, as they really do, so no test passes because one was due for renewal.
const QUICK = {
  ...TIMING,
  probeInterval: 1000,
  answerTimeout: 4000,
  pageTimeout: 4000,
  reviewInterval: 1000,
  maxLag: 2000,
};

export async function readAfresh(server, platform) {
  const { observation } = await readLiveEstate({
    transport: kubeconfigTransport({
      path: server.kubeconfig,
      context: 'admin',
    }),
    plan: planFor(platform),
  });
  return observation;
}

/** What two assessments of the same objects agree on. */
export const gist = ({ assessment, instances }) => [
  Object.values(assessment.apis).map(({ verdict, findings }) => [
    verdict,
    findings.map(({ code, details }) => [code, details]),
  ]),
  instances
    .map(({ name, state, nodes }) => [
      name,
      state,
      nodes.map(node => [node.state, node.message]),
    ])
    .sort(),
];

/** An estate that is watched through a fault proxy, and judged at each reading. */
export class ProxiedEstate {
  assessor = new Assessor('e');
  /** The Connection API's verdict at each reading. */
  shown = [];
  #kubeconfig;
  #estate;

  static async start(options) {
    const { server, protocol } = options;
    return new ProxiedEstate(await FaultProxy.start(server, protocol), options);
  }

  constructor(proxy, { protocol, platform, scratch, token, ...options }) {
    const timing = { ...QUICK, ...options.timing };
    this.proxy = proxy;
    this.protocol = protocol;
    this.#kubeconfig = scratch.file('config', proxy.kubeconfig(token));
    this.#estate = new LiveEstate({
      transport: kubeconfigTransport({ path: this.#kubeconfig, timing }),
      plan: planFor(platform),
      timing,
      onReading: async reading => {
        if (reading.error) {
          this.shown.push({ verdict: 'unknown', error: reading.error });
          return;
        }
        this.assessor.receive(reading);
        const now = new Date();
        const { apis } = await reassess(this.assessor, { platform, now });
        this.shown.push({ verdict: apis[CONNECTION_API].verdict });
      },
    });
  }

  get latest() {
    return this.shown.at(-1);
  }

  /** Retries `check`. A failure names the protocol. */
  until(check) {
    return eventually(() => check(this)).catch(error => {
      error.message = `Over ${this.protocol}: ${error.message}`;
      throw error;
    });
  }

  signInWith(token, proxy = this.proxy) {
    fs.writeFileSync(this.#kubeconfig, proxy.kubeconfig(token));
  }

  /** Fails if a watch stays open. */
  async stop() {
    await this.#estate.stop();
    await eventually(() => assert.equal(this.proxy.openWatches, 0)).finally(
      () => this.proxy.stop(),
    );
  }
}
