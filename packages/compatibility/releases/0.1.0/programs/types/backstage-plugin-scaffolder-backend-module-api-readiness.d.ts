import { BackendFeature } from '@backstage/backend-plugin-api';
declare const scaffolderModuleApiReadiness: BackendFeature;
export default scaffolderModuleApiReadiness;
export {};
