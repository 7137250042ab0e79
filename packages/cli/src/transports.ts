import { stripVTControlCharacters } from 'node:util';
import { kubeconfigTransport, type KubeTransport } from 'api-readiness-engine';
import { printable, type Io } from './io';

/** As kubectl does, it lets a credential plugin talk to the user, and waits for it. */
export function transportTo(
  context: string,
  kubeconfig: string | undefined,
  { stdin, stderr }: Io,
): KubeTransport {
  return kubeconfigTransport({
    path: kubeconfig,
    context,
    waitsForSignIn: true,
    prompts: {
      show: text => stderr.write(printable(stripVTControlCharacters(text))),
      isInteractive: stdin.isTTY,
    },
  });
}
