import { BackendFeature } from '@backstage/backend-plugin-api';
declare const catalogModuleApiReadiness: BackendFeature;
export default catalogModuleApiReadiness;
export {};
