/**
 * Puts APIs and their decisions in Backstage's Search.
 *
 * @packageDocumentation
 */

export {};
