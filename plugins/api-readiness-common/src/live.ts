/**
 * The WebSocket on which a page follows GET routes. It is not part of the REST API.
 *
 * The page sends a JSON array of all the paths that it follows, each with its query. The backend sends a binary
 * message for each path, and another whenever its answer changes: the path, a line feed, and the body in gzip. The
 * body is empty if the route fails, which the page then learns over HTTP. An empty message is a heartbeat.
 */
export const LIVE_PATH = '/live';
export const LIVE_HEARTBEAT = 10_000;
/** A page polls any further paths. */
export const MAX_LIVE_PATHS = 100;
