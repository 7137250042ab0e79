// client-node makes an agent for each request, which then costs a TLS context and a handshake.
import https from 'node:https';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import { isDeepStrictEqual } from 'node:util';

/** Well under the time after which a server or a load balancer drops an idle connection. */
const IDLE_TIMEOUT = 1000;
/** Node's default would have each quiet watch send a TCP probe every second. */
const TCP_PROBE_DELAY = 30_000;

/** Reuses one agent, and so its connections, until the certificates change. */
export function createAgentCache(): (
  options: SecureContextOptions,
) => https.Agent {
  let last: { keys: SecureContextOptions; agent: https.Agent } | undefined;
  return ({ ca, cert, key }) => {
    const keys = { ca, cert, key };
    if (!last || !isDeepStrictEqual(last.keys, keys)) {
      const agent = new https.Agent({
        secureContext: createSecureContext(keys),
        keepAlive: true,
        keepAliveMsecs: TCP_PROBE_DELAY,
        timeout: IDLE_TIMEOUT,
      });
      last = { keys, agent };
    }
    return last.agent;
  };
}
