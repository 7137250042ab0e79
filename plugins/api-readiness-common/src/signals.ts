/** A signal on this channel says that something changed, and no more, since everyone who is signed in gets it. */
export const CHANGES_CHANNEL = 'api-readiness:changes';
