import { proxyFromEnvironment } from './proxies';

describe('proxyFromEnvironment', () => {
  it.each([
    ['https://k8s.example.org', 'example.org', false],
    ['https://example.org', 'EXAMPLE.org', false],
    ['https://example.org', '.example.org', true],
    ['https://k8s.example.org', '*.example.org', false],
    ['https://badexample.org', 'example.org', true],
    ['https://example.org', 'example.org:443', false],
    ['https://example.org:6443', 'example.org:443', true],
    ['https://example.org', ',, 10.0.0.0/99,10.0.0.0/', true],
    ['https://10.1.2.3', '10.0.0.0/', true],
    ['https://example.org', '*', false],
    ['https://10.1.2.3', '10.0.0.0/8', false],
    ['https://10.1.2.3', '2.3', true],
    ['https://[fd00::1]:6443', 'fd00::/8', false],
    ['https://[fd00::1]:6443', '[fd00::1]:6443', false],
    ['https://127.0.0.2', '', false],
    ['https://[::1]', '', false],
    ['http://example.org', '', false],
  ])('for %s with NO_PROXY=%s', (server, exempt, isProxied) => {
    const env = { HTTPS_PROXY: 'proxy:3128', no_proxy: exempt };
    expect(proxyFromEnvironment(new URL(server), env)).toBe(
      isProxied ? 'http://proxy:3128' : undefined,
    );
  });
});
