/**
 * Judges whether a self-service Kubernetes API is usable on an estate.
 *
 * @packageDocumentation
 */

export * from './internal';
