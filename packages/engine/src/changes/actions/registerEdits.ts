// What each action changes in a register.
import {
  UNUSABLE_PREFIX,
  type OwnerAction,
} from 'backstage-plugin-api-readiness-common/internal';
import { isDigestOrRange, isExact, parseImage } from '../../model/images';
import { kindKey } from '../../model/kinds';
import type { ParsedRegister } from '../../repository/register/parse';
import { selectorOf } from '../../repository/register/selectors';
import { isSameValue } from '../../util/json/fingerprint';
import { ActionRefusal } from './ActionRefusal';
import {
  add,
  change,
  defectIn,
  defined,
  names,
  none,
  recordIn,
  selectorFor,
  setFields,
  type EditContext,
  type RegisterEdit,
  type Scope,
} from './editScope';

export type RegisterAction = Exclude<OwnerAction, { type: 'tick-criterion' }>;
type Action<T> = Extract<OwnerAction, { type: T }>;

function recordDefect(
  { defect }: Action<'record-defect'>,
  scope: Scope,
): RegisterEdit {
  const { id, title, apis, date, effect, ...rest } = defect;
  const entry = {
    id,
    title,
    apis: apis.map(api => selectorFor(scope, api)),
    evidence: 'observed',
    date,
    upstream: { status: 'not-filed' },
    effect,
    ...rest,
  };
  const old = scope.entries.defects.find(one => one.id === id);
  if (old && isSameValue(old, defined(entry))) return change();
  return { ...add('defects', entry), holds: !!old };
}

function markUnusable(
  { reason, estates, until }: Action<'mark-unusable'>,
  scope: Scope,
): RegisterEdit {
  const { api, entries } = scope;
  const selector = selectorFor(scope, api.id);
  if (estates || until) {
    const id =
      `${UNUSABLE_PREFIX}${[selector, ...(estates?.toSorted() ?? [])].join('-')}`.toLowerCase();
    const fields = { title: reason, effect: 'blocks', estates, until };
    const found = defectIn(scope, id);
    return found
      ? setFields(found.path, found.old, fields)
      : add('defects', {
          id,
          title: reason,
          apis: [selector],
          effect: 'blocks',
          estates,
          until,
        });
  }
  const index = entries.apis.findIndex(one => names(scope, selectorOf(one)));
  if (index >= 0)
    return setFields(['apis', index], entries.apis[index], {
      unusable: reason,
    });
  const group = api.location && selector === api.kind ? undefined : api.group;
  return add('apis', { kind: api.kind, group, unusable: reason });
}

function liftUnusable(
  { defect }: Action<'lift-unusable'>,
  scope: Scope,
): RegisterEdit {
  if (!defect) {
    const index = scope.entries.apis.findIndex(
      one => one.unusable && names(scope, selectorOf(one)),
    );
    return index < 0
      ? none
      : change({ op: 'delete', path: ['apis', index, 'unusable'] });
  }
  const found = defectIn(scope, defect);
  if (!found) return none;
  const { path, old } = found;
  const others = old.apis.filter(selector => !names(scope, selector));
  return others.length > 0
    ? setFields(path, old, { apis: others })
    : change({ op: 'delete', path });
}

function setFixedIn(
  action: Action<'set-fixed-in'>,
  scope: Scope,
): RegisterEdit {
  const { package: name, image } = action;
  if (
    !isExact(image) ||
    !scope.platform.pins.some(pin => pin.name === name && pin.image === image)
  )
    throw new ActionRefusal(
      'changed',
      'Git does not pin that version. Choose one of its pins.',
    );
  const found = defectIn(scope, action.defect);
  if (!found) return none;
  const { digest, tag } = parseImage(image);
  const version = digest ?? tag ?? '';
  const { fixedIn } = found.old;
  // The versions already listed still have the fix, so append to the list.
  const listed =
    fixedIn?.package === name && isDigestOrRange(version) && fixedIn.versions;
  return setFields(found.path, found.old, {
    fixedIn: listed
      ? {
          package: name,
          versions: listed.includes(version) ? listed : [...listed, version],
        }
      : { package: name, since: version },
  });
}

function setUpstream(
  { defect, status, url }: Action<'set-upstream'>,
  scope: Scope,
): RegisterEdit {
  const found = defectIn(scope, defect);
  if (!found) return none;
  return setFields([...found.path, 'upstream'], found.old.upstream ?? {}, {
    status,
    url,
  });
}

function changeDefect(
  { defect, effect, until }: Action<'change-defect'>,
  scope: Scope,
): RegisterEdit {
  const found = defectIn(scope, defect);
  if (!found) return none;
  return setFields(found.path, found.old, {
    ...(effect && { effect }),
    ...(until !== undefined && { until: until ?? undefined }),
  });
}

function settleCaution(
  { recordKey, text, settled }: Action<'settle-caution'>,
  scope: Scope,
): RegisterEdit {
  const { name, isNamedBy } = recordIn(scope, recordKey);
  const { cautions = [] } = scope.entries;
  const index = cautions.findLastIndex(({ record }) => isNamedBy(record));
  const same = cautions.findLastIndex(
    ({ record, quote }) => isNamedBy(record) && quote === text.trim(),
  );
  return same >= 0
    ? setFields(['cautions', same], cautions[same], { settled })
    : {
        ...add('cautions', { record: name, quote: text, settled }),
        holds: index >= 0,
      };
}

function setLink(
  { recordKey, linked }: Action<'set-link'>,
  scope: Scope,
): RegisterEdit {
  const { name, isNamedBy } = recordIn(scope, recordKey);
  const edits = (scope.entries.links ?? []).flatMap((link, index) =>
    isNamedBy(link.record) && names(scope, link.api)
      ? setFields(['links', index], { linked: true, ...link }, { linked })
      : [],
  );
  return edits.length > 0
    ? change(...edits.flatMap(one => one.edits))
    : add('links', {
        record: name,
        api: selectorFor(scope, scope.api.id),
        linked: linked ? undefined : false,
      });
}

function setAside(action: Action<'set-aside'>, scope: Scope): RegisterEdit {
  const { api, entries, guessedAside } = scope;
  const listed = entries.setAside ?? [];
  const hasGroup = listed.some(name => name.toLowerCase() === api.group);
  const others = listed.filter(name => !names(scope, name));
  const isListed = others.length < listed.length;
  if (action.setAside)
    return isListed || hasGroup ? change() : add('setAside', kindKey(api));
  if (hasGroup)
    throw new ActionRefusal(
      'file',
      `The register sets aside all of ${api.group}. In Git, list its other kinds under "setAside" instead.`,
    );
  const needsEntry =
    guessedAside.includes(api.id) &&
    !entries.apis.some(one => names(scope, selectorOf(one)));
  return {
    holds: isListed,
    edits: [
      ...setFields([], { setAside: listed }, { setAside: others }).edits,
      ...(needsEntry
        ? add('apis', { kind: api.kind, group: api.group }).edits
        : []),
    ],
  };
}

/** @throws ActionRefusal */
export function registerEdit(
  action: RegisterAction,
  { entries, location }: Pick<ParsedRegister, 'entries' | 'location'>,
  context: EditContext,
): RegisterEdit {
  const scope = { ...context, entries, repository: location.repository };
  switch (action.type) {
    case 'record-defect':
      return recordDefect(action, scope);
    case 'mark-unusable':
      return markUnusable(action, scope);
    case 'lift-unusable':
      return liftUnusable(action, scope);
    case 'set-fixed-in':
      return setFixedIn(action, scope);
    case 'set-upstream':
      return setUpstream(action, scope);
    case 'change-defect':
      return changeDefect(action, scope);
    case 'settle-caution':
      return settleCaution(action, scope);
    case 'set-link':
      return setLink(action, scope);
    default:
      return setAside(action, scope);
  }
}
