/** The plugin's id, and so its path under `/api`. @public */
export const API_READINESS_PLUGIN_ID = 'api-readiness';

/** Gives an entity the card of the API with this id. @public */
export const ANNOTATION_API = 'api-readiness/api';

/** On a template: the id of the API whose Request button opens it. @public */
export const ANNOTATION_REQUESTS = 'api-readiness/requests';

/** Gives an entity the card of the estate with this name. @public */
export const ANNOTATION_ESTATE = 'api-readiness/estate';

/** On a template: the operation that it performs on instances of any API, `edit` or `delete`. */
export const ANNOTATION_OPERATION = 'api-readiness/operation';

/** Gives an entity the card of one instance: `<estate>/<API id>/<namespace>/<name>`, without the namespace if it has none. @public */
export const ANNOTATION_INSTANCE = 'api-readiness/instance';

/** The task secret in which the form passes the user's token for the Git host. */
export const USER_TOKEN_SECRET = 'API_READINESS_GIT_TOKEN';

/** The form decorator that delays Create until the portal's backend can be reached. */
export const CONNECTION_DECORATOR = 'api-readiness:wait-for-connection';
