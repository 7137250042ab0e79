import { isSameKind, type GroupKind } from '../../model/kinds';
import { argoCd } from './argoCd';
import { flux } from './flux';
import type { DeliveryTool } from './types';

export const DELIVERY_TOOLS: DeliveryTool[] = [flux, argoCd];

/** Read on every estate that serves them. No delivery state is reported while they are unreadable. */
export const DELIVERY_KINDS = DELIVERY_TOOLS.flatMap(({ kinds }) => kinds);

const NAMES = new Set(DELIVERY_KINDS.map(({ kind }) => kind));

export const toolOf = (type: GroupKind): DeliveryTool | undefined =>
  NAMES.has(type.kind)
    ? DELIVERY_TOOLS.find(({ kinds }) => kinds.some(k => isSameKind(k, type)))
    : undefined;
