import { withholdFromApi, withholdFromEstate } from './withhold';

const delivery = { name: 'main', state: 'failing', message: 'no such file' };

it.each([true, false])(
  "shows a GitOps tool's words only to who may read details: %s",
  mayRead => {
    const expected = {
      ...delivery,
      message: mayRead ? delivery.message : undefined,
    };
    const api = { estates: { prod: { findings: [{ delivery }] } } };
    const estate = { name: 'prod', packages: [{ delivery }] };
    expect(
      withholdFromApi(api as never, () => mayRead).estates.prod.findings[0]
        .delivery,
    ).toEqual(expected);
    expect(
      withholdFromEstate(estate as never, () => mayRead).packages[0].delivery,
    ).toEqual(expected);
  },
);
