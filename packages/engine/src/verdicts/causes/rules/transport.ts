import type { Command, Facts, Family } from '../types';
import { ROLLBACK, toPlatform } from './advice';
import { check, known } from './shell';

const HOST = String.raw`(?<host>[a-zA-Z\d][\w.-]{0,252})`;
const PORT = String.raw`(?<port>\d{1,5})`;

const lookUp = ({ host }: Facts): Command | undefined =>
  check(
    'Run where the caller runs, to see what the name resolves to',
  )`nslookup ${known(host, 'host')}`;

const NETWORK: Omit<Family, 'rules'> = {
  authority: 'network',
  details: [
    `(?:Get|Post|Put|Patch|Delete|Head) "?https?://${HOST}(?::${PORT})?`,
    `host='${HOST}', port=${PORT}`,
    `(?:lookup|ENOTFOUND|EAI_AGAIN|UnknownHostException:|resolve host:) ${HOST}`,
    `(?:dial tcp|connect E[A-Z]{4,12}|connection to the server) ${HOST}:${PORT}`,
    String.raw`https://(?<host>[\w-]{1,63}\.(?:vault\.azure|[a-z]{3,5}\.core\.windows)\.net)`,
  ].map(source => new RegExp(source)),
  complete: facts => ({ ...facts, target: facts.host }),
  summary: ({ host }) =>
    `This is a network fault, not a denial: the connection${host ? ` to ${host}` : ''} failed before any permission was checked.`,
  commands: facts => [
    lookUp(facts),
    check(
      'See whether the port answers from there',
    )`nc -z -w 5 ${known(facts.host, 'host')} ${known(facts.port, 'port')}`,
    check(
      'List the network policies',
    )`kubectl get networkpolicies --namespace='<namespace>'`,
  ],
  fix: 'Check the address and that the server is up, then open the way to that one host and port. Change no permissions.',
  escalate: toPlatform(
    'If DNS, a proxy, a firewall or a certificate has to change.',
  ),
  rollback: ROLLBACK.ifAddressChanged,
};

/** Their 403 messages resemble an authority's, so they are tried first. */
export const firewalls: Family = {
  ...NETWORK,
  summary:
    'This is a network restriction, not a missing permission: the request was turned away for the route it took.',
  rules: [
    {
      signs: [
        /ForbiddenByConnection|ForbiddenByFirewall|Public network access is disabled|Client address is not authorized and caller is not a trusted service/,
        /AuthorizationSourceIPMismatch|blocked by your Cosmos DB account firewall|[Cc]lient with IP (?:address )?'[^']{1,64}' is not allowed (?:to )?access/,
      ],
      cause:
        "The service's firewall admits only its private endpoint or listed networks, and the request came another way.",
      commands: facts => [lookUp(facts)],
      fix: 'Make the name resolve to the private endpoint from where the caller runs, or list that one network. Do not open public access.',
    },
    {
      signs: [
        /Tunnel connection failed: 40[37]|(?:CONNECT tunnel failed, response|Received HTTP code) 40[37]|Proxy Authentication Required|Unable to tunnel through proxy|tunneling socket could not be established|proxyconnect tcp|ERR_ACCESS_DENIED/i,
      ],
      cause: 'A proxy would not, or could not, carry the connection.',
      fix: "Have this one host allowed on the proxy, or put it in NO_PROXY if it is internal. Check the proxy's address and login.",
    },
  ],
};

export const transport: Family = {
  ...NETWORK,
  rules: [
    {
      // The API server words its rejection of a client certificate in the same way, and is tried first.
      signs: [
        /x509: (?:certificate|cannot validate)|tls: (?:failed to verify|bad certificate|handshake failure|certificate required|unknown certificate|expired certificate|first record)/,
        /PKIX path|SSLHandshakeException|SslAuthenticationException|CERTIFICATE_VERIFY_FAILED|certificate verify failed|SSL certificate problem|unable to (?:get local issuer|verify the first) certificate|self[- ]signed certificate/,
        /CERT_HAS_EXPIRED|ERR_TLS_CERT_ALTNAME_INVALID|remote certificate is invalid|server gave HTTP response to HTTPS client|wrong version number/,
      ],
      cause:
        'The TLS handshake failed: a certificate is untrusted, expired or for another name, or one side does not speak TLS.',
      commands: ({ host, port }) => [
        check(
          "See the server's certificate chain",
        )`openssl s_client -connect ${`${known(host, 'host')}:${port ?? '443'}`} </dev/null`,
      ],
      fix: 'Give the client the right CA bundle, or renew the certificate. Leave verification on.',
    },
    {
      signs: [
        /no such host|server misbehaving|\bENOTFOUND\b|EAI_AGAIN|UnknownHostException|Name or service not known|failure in name resolution|Could not resolve host|could not translate host name|NameResolutionError|\bNXDOMAIN\b/i,
      ],
      cause: 'The name did not resolve in DNS.',
      fix: 'Correct the host name, or let the pod reach DNS and the private zone.',
    },
    {
      signs: [
        /connection refused|ECONNREFUSED|connection to the server \S{1,300} was refused|actively refused|no endpoints available for service|no healthy upstream/i,
      ],
      cause:
        'The connection was refused: nothing is listening at that address, or the service has no ready endpoints.',
    },
    {
      signs: [
        /i\/o timeout|TLS handshake timeout|Client\.Timeout exceeded|ETIMEDOUT|(?:connect(?:ion)?|read) timed out|Connect(?:ion)?Timeout|SocketTimeoutException|request canceled while waiting for connection/i,
        /(?:Get|Post|Put|Patch|Delete|Head) "https?:[^"]{1,600}": context deadline exceeded/,
        /no route to host|network is unreachable|E(?:HOST|NET)UNREACH|Could not connect to the endpoint URL/i,
      ],
      cause:
        'The connection timed out or had no route, as when a network policy or firewall drops it.',
    },
    {
      signs: [
        /connection reset|ECONNRESET|socket hang up|broken pipe|upstream connect error|http2: client connection lost|"https?:[^"]{1,600}": (?:unexpected )?EOF/i,
      ],
      cause:
        'The connection was cut, by the server or by something in between.',
    },
    {
      signs: [/\bdial tcp\b/],
      likelyCauses: [
        'A network policy or firewall blocks the connection.',
        'The address is wrong.',
      ],
    },
  ],
};
