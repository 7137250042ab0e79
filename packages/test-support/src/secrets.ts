import { generateKeyPairSync } from 'node:crypto';

/** A throwaway private key, and a function that detects whether any line of it leaked. */
export function plantedKey(): {
  pem: string;
  base64: string;
  isIn(text: string): boolean;
} {
  const pem = String(
    generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({
      type: 'pkcs8',
      format: 'pem',
    }),
  );
  const base64 = Buffer.from(pem).toString('base64');
  const pieces = [
    ...pem
      .split('\n')
      .slice(2, -3)
      .map(line => line.slice(0, 24)),
    ...(base64.slice(120, -120).match(/.{24}/g) ?? []),
  ];
  return {
    pem,
    base64,
    isIn: text => pieces.some(piece => text.includes(piece)),
  };
}
