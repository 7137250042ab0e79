import {
  labelOfApi,
  type ApiReport,
} from 'backstage-plugin-api-readiness-common/internal';
import {
  MEASURE_IDS,
  MEASURES,
  type Measure,
  type MeasureId,
} from './measures';

export type Column = MeasureId | 'name';

export interface Order {
  column: Column;
  isDescending: boolean;
}

const COLUMNS: Column[] = ['name', ...MEASURE_IDS];

/** Reads the URL's `sort`, such as `-incidents`. */
export function parseOrder(text: string): Order | undefined {
  const column = COLUMNS.find(id => id === text.replace(/^-/, ''));
  return column && { column, isDescending: text.startsWith('-') };
}

/** The `sort` after a press on a column: the worst or the largest first, then the reverse. */
export function nextSort(column: Column, order: Order | undefined): string {
  const measure: Measure | undefined =
    column === 'name' ? undefined : MEASURES[column];
  const isDescending =
    order?.column === column
      ? !order.isDescending
      : measure && measure.better !== 'higher';
  return isDescending ? `-${column}` : column;
}

/** An API without the figure is last in both directions. Ties keep the backend's order. */
export function ranked(
  apis: ApiReport[],
  order: Order | undefined,
): ApiReport[] {
  if (!order) return apis;
  const { column, isDescending } = order;
  const sign = isDescending ? -1 : 1;
  return apis.toSorted((a, b) => {
    if (column === 'name')
      return sign * labelOfApi(a).localeCompare(labelOfApi(b));
    const [x, y] = [a, b].map(api => MEASURES[column].of(api.current));
    return x === undefined || y === undefined
      ? Number(x === undefined) - Number(y === undefined)
      : sign * (x - y);
  });
}
