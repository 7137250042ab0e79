// The reader is in the common package, so that the request form reads YAML as the engine does.
export {
  parseYaml,
  type ParsedYaml,
  type YamlError,
} from 'backstage-plugin-api-readiness-common/internal';
