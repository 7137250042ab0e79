const day = new Intl.DateTimeFormat(undefined, {
  dateStyle: 'medium',
  timeZone: 'UTC',
});

export const formatDay = (date: string): string => day.format(new Date(date));

/** A report's days are UTC days, wherever the reader is. */
export const formatDays = ({
  from,
  until,
}: {
  from: string;
  until: string;
}): string => day.formatRange(new Date(from), new Date(until));
