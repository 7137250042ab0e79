import type { Change } from 'backstage-plugin-api-readiness-common/internal';
import { isSameKind } from '../model/kinds';
import { fingerprint } from '../util/json/fingerprint';
import { asSentence, listOf } from '../util/strings/phrases';
import { planFor } from '../verdicts/planFor';
import { about, notChecked, pairApis, type Sides } from './sides';

/** What a change adds to the platform, whatever the estate. */
export function additions(sides: Sides): Change[] {
  const pairs = pairApis(sides);
  const notices = pairs.flatMap(({ api, before, after }) => {
    const notice = (code: Change['code'], message: string): Change => ({
      code,
      effect: 'notice',
      ...about(api),
      message,
    });
    const former = pairs.find(
      ({ successor }) => after && !before && successor === after,
    )?.before;
    if (former)
      return after?.compositeKind && !former.compositeKind
        ? notice(
            'api-added',
            `The XRD of ${former.kind} now offers this claim.`,
          )
        : [];
    const origin =
      after &&
      !before &&
      sides.before.apis.find(
        old =>
          old.kind === api.kind &&
          !sides.after.apis.some(({ id }) => id === old.id),
      );
    if (after && !before)
      return notice(
        'api-added',
        `This API ${origin ? `moves from ${origin.id} to ${api.id}` : 'is new in Git'}, and serves ${listOf(Object.keys(after.servedSchemas))}.`,
      );
    const old = sides.before.apis.find(other => isSameKind(other, api));
    const added = (list: 'narrowings' | 'defects') =>
      api.knowledge[list].filter(
        ({ id }) => old && !old.knowledge[list].some(known => known.id === id),
      );
    return [
      ...Object.keys(after?.servedSchemas ?? {})
        .filter(version => !before?.servedSchemas[version])
        .map(version => ({
          ...notice('version-added', `${version} is now served.`),
          version,
        })),
      ...added('narrowings').map(({ title }) =>
        notice(
          'narrowing-added',
          `This API has a new narrowing: ${asSentence(title)}`,
        ),
      ),
      ...added('defects').map(({ title }) =>
        notice(
          'defect-added',
          `This API has a new known defect: ${asSentence(title)}`,
        ),
      ),
    ];
  });
  const [was, is] = [sides.before, sides.after].map(platform =>
    fingerprint((planFor(platform).health ?? []).map(({ key }) => key).sort()),
  );
  return was === is
    ? notices
    : [
        ...notices,
        notChecked(
          "The change to the register's health rules was not checked: the old rules were used both before and after the change.",
        ),
      ];
}
