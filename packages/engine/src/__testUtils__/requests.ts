import {
  crd,
  installed,
  NOW,
  type Files,
  type KubeObject,
} from 'api-readiness-test-support';
import { definitionsIn } from '../verdicts/assessEstate';
import { judge, redact } from './judge';

export async function contextOf(objects: KubeObject[], files?: Files) {
  const { platform, assessment, observation } = await judge(objects, { files });
  return {
    platform,
    estate: { name: 'prod', source: 'snapshot' as const, assessment },
    definitions: definitionsIn(observation),
    redact,
    now: NOW,
  };
}

export const widgetCrd = (spec: object, root: object = {}) =>
  crd('test.example.org/v1', 'Widget', {
    namespaced: true,
    schema: {
      type: 'object',
      ...root,
      properties: { spec: { type: 'object', ...spec } },
    },
  });

/** An estate that has one CRD, `Widget`. */
export const widgetContext = (
  definition: KubeObject,
  register = 'version: 1',
) =>
  contextOf([installed(definition)], {
    'widget.json': JSON.stringify(definition),
    'api-readiness.yaml': register,
  });

export const widget = (
  spec: unknown,
  metadata: object = { name: 'w', namespace: 'default' },
) => ({ apiVersion: 'test.example.org/v1', kind: 'Widget', metadata, spec });

export const rules = (...expressions: (string | object)[]) => ({
  'x-kubernetes-validations': expressions.map(rule =>
    typeof rule === 'string' ? { rule, message: `Breaks ${rule}` } : rule,
  ),
});
