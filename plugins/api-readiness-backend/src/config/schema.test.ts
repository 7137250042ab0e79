import fs from 'node:fs';
import { resolvePackagePath } from '@backstage/backend-plugin-api';
// eslint-disable-next-line @backstage/no-undeclared-imports -- the workspace's own compiler
import ts from 'typescript';
import { z } from 'zod';
import { configSchema } from './schema';

/** Each key's path, with `?` if it is optional and `[]` if it is a list. */
function declaredKeys(node: ts.Node, parent = ''): string[] {
  if (!ts.isPropertySignature(node))
    return node.getChildren().flatMap(child => declaredKeys(child, parent));
  const isList = /^Array<|\[\]$/.test(node.type!.getText());
  const key = `${parent}${node.name.getText()}${node.questionToken ? '?' : ''}${isList ? '[]' : ''}`;
  return [key, ...declaredKeys(node.type!, `${key}.`)];
}

function schemaKeys(
  schema: z.core.JSONSchema.JSONSchema,
  parent: string,
): string[] {
  const { properties = {}, required = [] } = (schema.items ??
    schema) as typeof schema;
  return Object.entries(properties as Record<string, typeof schema>).flatMap(
    ([name, value]) => {
      const key = `${parent}.${name}${required.includes(name) ? '' : '?'}${value.type === 'array' ? '[]' : ''}`;
      return [key, ...schemaKeys(value, key)];
    },
  );
}

it('has the keys that config.d.ts declares', () => {
  const file = resolvePackagePath(
    'backstage-plugin-api-readiness-backend',
    'config.d.ts',
  );
  const source = ts.createSourceFile(
    file,
    fs.readFileSync(file, 'utf8'),
    ts.ScriptTarget.Latest,
    true,
  );
  const root = 'apiReadiness?';
  const schema = z.toJSONSchema(configSchema, {
    io: 'input',
    unrepresentable: 'any',
  });
  // The catalog module declares its own key.
  expect([...declaredKeys(source), `${root}.catalog?`].sort()).toEqual(
    [root, ...schemaKeys(schema, root)].sort(),
  );
});
