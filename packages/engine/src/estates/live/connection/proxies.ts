// Chooses a proxy from the environment by Go's rules, which are kubectl's.
import { BlockList, isIP } from 'node:net';

/** A URL's host, without the brackets of an IPv6 address. */
export const hostOf = ({ hostname }: URL) => hostname.replace(/^\[|\]$/g, '');

export const portOf = ({ port, protocol }: URL) =>
  Number(port) || ({ 'https:': 443, 'http:': 80 }[protocol] ?? 1080);

function isInRange(host: string, range: string): boolean {
  const [address, bits] = range.split('/');
  const [family, size] =
    isIP(address) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
  const prefix = Number.parseInt(bits ?? `${size}`, 10);
  if (isIP(host) !== isIP(address) || !(prefix >= 0 && prefix <= size))
    return false;
  const list = new BlockList();
  list.addSubnet(address, prefix, family);
  return list.check(host, family);
}

/** An entry of NO_PROXY is `*`, a range, or an address or domain with an optional port. */
function isExempt(server: URL, entry: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, port] =
    /^\[(.*)\](?::(\d+))?$/.exec(entry) ?? /^([^:]*):(\d+)$/.exec(entry) ?? [];
  if (!name || (port && Number(port) !== portOf(server))) return false;
  const host = hostOf(server);
  if (isIP(name.split('/')[0])) return isInRange(host, name);
  const domain = name.replace(/^\*\./, '.');
  return (
    !isIP(host) &&
    (domain.startsWith('.') ? host : `.${host}`).endsWith(
      domain.replace(/^\.?/, '.'),
    )
  );
}

/** The proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` choose for a server. Loopback is never proxied. */
export function proxyFromEnvironment(
  server: URL,
  env: NodeJS.ProcessEnv = process.env,
): string | undefined {
  const read = (name: string) => env[name] || env[name.toLowerCase()] || '';
  const proxy = read(
    server.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY',
  );
  if (!proxy || server.hostname === 'localhost') return undefined;
  const exempt = `127.0.0.0/8,::1,${read('NO_PROXY')}`.toLowerCase().split(',');
  if (exempt.some(entry => isExempt(server, entry.trim()))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}
