// The kinds of value that several of the register's entries share.
import { z } from 'zod';
import { toEntityRef } from '../../model/entityRefs';
import { NAME } from '../../model/kinds';

export const text = z.string().trim().min(1);
export const texts = z.array(text);

export const entityRef = text.overwrite(owner => toEntityRef(owner));

export const kubernetesName = text.regex(
  NAME,
  'may hold only letters, digits, "-" and "."',
);

export const webUrl = z.url({
  protocol: /^https?$/,
  error: 'must be an http or https URL',
});
