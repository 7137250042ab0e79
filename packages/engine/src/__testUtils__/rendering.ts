import path from 'node:path';
import { findProgram } from 'api-readiness-test-support';
import { buildPlatform } from '../repository/buildPlatform';
import { readRepository } from '../repository/readRepository';
import {
  renderRepository,
  type RenderOptions,
} from '../repository/rendering/renderRepository';
import { redact } from './judge';

export const searchPath = ['helm', 'kustomize']
  .map(name => path.dirname(findProgram(name) ?? ''))
  .join(path.delimiter);

export const provider = (tag: string, name = 'sql') => `
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: ${name}
spec:
  package: example.org/${name}:${tag}
`;

export const xrd = (group = 'example.org', field = 'size') => `
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: queues.${group}
spec:
  group: ${group}
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            ${field}: { type: string }
`;

export const BASE = {
  'base/kustomization.yaml': 'resources: [provider.yaml, api.yaml]',
  'base/provider.yaml': provider('v2'),
  'base/api.yaml': xrd(),
};

export const CHART = {
  'chart/Chart.yaml': 'apiVersion: v2\nname: platform\nversion: 1.0.0\n',
  'chart/values.yaml': 'tag: v2\ngroup: example.org\n',
  'chart/templates/_names.tpl':
    '{{- define "group" }}{{ .Values.group }}{{ end }}',
  'chart/templates/api.yaml': xrd('{{ include "group" . }}'),
  'chart/templates/provider.yaml': `{{- if .Values.tag }}${provider('{{ .Values.tag }}')}{{- end }}`,
};

export const patchTo = (tag: string) => [
  {
    target: { kind: 'Provider' },
    patch: `[{"op":"replace","path":"/spec/package","value":"example.org/sql:${tag}"}]`,
  },
];

export const overlay = (fields: object) =>
  JSON.stringify({ resources: ['../../base'], ...fields });

export async function rendered(
  files: Record<string, string | Uint8Array>,
  estates: string[] = [],
  options: RenderOptions = {},
) {
  const sources = Object.entries(files).map(([name, content]) => ({
    path: name,
    bytes: Buffer.from(content),
  }));
  const content = await readRepository(
    'platform',
    await renderRepository(sources, estates, { searchPath, ...options }),
    redact,
  );
  const platform = buildPlatform([{ name: 'platform', content }]);
  return {
    content,
    platform,
    pins: platform.pins
      .map(pin => `${pin.estate ?? '*'} ${pin.image.split(':')[1]} ${pin.path}`)
      .sort(),
    problems: platform.problems.map(p => `${p.path}: ${p.message}`),
  };
}
