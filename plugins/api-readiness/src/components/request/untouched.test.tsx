/* eslint-disable @backstage/no-mixed-plugin-imports -- the forms are made by the real engine */
import { cleanup, fireEvent } from '@testing-library/react';
import { buildForm, preflight } from 'api-readiness-engine';
import { createGenerator } from 'api-readiness-test-support';
/* eslint-disable @backstage/no-relative-monorepo-imports -- the schemas that the preflight is tested with are not exported */
import {
  FIELDS,
  UPDATE_FIELDS,
} from '../../../../../packages/engine/src/__testUtils__/fields';
import {
  widget,
  widgetContext,
  widgetCrd,
} from '../../../../../packages/engine/src/__testUtils__/requests';
/* eslint-enable @backstage/no-relative-monorepo-imports */
import { showRequest } from '../../__testUtils__/requestForm';

jest.setTimeout(300_000);

const TRIES = 60;
const SAMPLES = 4;

describe.each([
  ['creates', FIELDS],
  ['updates', UPDATE_FIELDS],
])('the edit form, on the schemas that test %s', (_, fields) => {
  it.each(Object.entries(fields))(
    'leaves a valid %s unchanged',
    async (name, schema) => {
      const properties = { [name]: schema, probe: { type: 'string' } };
      const context = await widgetContext(widgetCrd({ properties }));
      const { root } = buildForm(context.platform.apis[0], context);
      const generate = createGenerator(20261226);
      // The generator's mistakes add nulls, empty values and unknown fields, which some schemas allow.
      const values = Array.from({ length: TRIES }, () =>
        JSON.stringify(generate(schema, 0.15)),
      );
      const requests = [...new Set(values)]
        .map(value => widget({ [name]: JSON.parse(value) }))
        .filter(request => preflight(request, context).allowed)
        .slice(0, SAMPLES);
      expect(requests.length).toBeGreaterThan(0);

      for (const request of requests) {
        const sent = showRequest(root, JSON.parse(JSON.stringify(request)), {
          isEdit: true,
        });
        for (const control of document.querySelectorAll('input, textarea')) {
          fireEvent.focusIn(control);
          fireEvent.focusOut(control);
        }
        expect(sent()).toEqual(request);

        // What is shown is what is sent: a key that is typed and deleted changes nothing.
        for (const area of document.querySelectorAll(
          'textarea:not([readonly])',
        )) {
          const { value } = area;
          fireEvent.change(area, { target: { value: `${value} ` } });
          fireEvent.change(area, { target: { value } });
        }
        expect(sent()).toEqual(request);

        fireEvent.change(
          document.querySelector('[data-place="spec.probe"] textarea'),
          { target: { value: 'x' } },
        );
        expect(sent()).toEqual({
          ...request,
          spec: { ...request.spec, probe: 'x' },
        });
        cleanup();
      }
    },
  );
});
