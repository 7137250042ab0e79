/** The plugin's id, and so its path under `/api`. @public */
export const API_READINESS_PLUGIN_ID = 'api-readiness';

/** Gives an entity the card of the API with this id. @public */
export const ANNOTATION_API = 'api-readiness/api';

/** Gives an entity the card of the estate with this name. @public */
export const ANNOTATION_ESTATE = 'api-readiness/estate';
