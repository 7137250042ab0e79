/** Signals on this channel carry no details of the change, because every signed-in user receives them. */
export const CHANGES_CHANNEL = 'api-readiness:changes';
