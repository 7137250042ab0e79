import type {
  FormField,
  RequestForm,
} from 'backstage-plugin-api-readiness-common/internal';
import type { ApiDefinition } from '../../model/definitions';
import type { PlatformApi } from '../../repository/types';
import type { PreflightContext } from '../preflight';
import { compositionsOf } from './compositions';
import { layOut, presetsOf } from './layout';
import { withReferences } from './references';

/** Without `platform`, no field refers to another API. @public */
export type FormContext = Pick<PreflightContext, 'estate' | 'definitions'> &
  Partial<Pick<PreflightContext, 'platform'>>;

/** Adds what the schema does not say: the layout, references, presets and Compositions. */
export function shapeForm(
  form: RequestForm,
  api: PlatformApi,
  definition: ApiDefinition,
  { estate, definitions, platform }: FormContext,
): RequestForm {
  const shape = api.settings.form;
  const shaped = (spec: FormField) =>
    withReferences(layOut(spec, shape), api, platform?.apis ?? [], definitions);
  return {
    ...form,
    estate: estate.name,
    root: {
      ...form.root,
      fields: form.root.fields?.map(field =>
        field.name === 'spec' ? shaped(field) : field,
      ),
    },
    compositions: compositionsOf(definition),
    presets: presetsOf(form.root, shape),
  };
}
