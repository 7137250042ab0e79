/** "user:default/guest" reads as "guest". */
export const nameOf = (entityRef: string): string =>
  entityRef.replace(/^\w+:(?:default\/)?/, '');
