import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import {
  getCompoundEntityRef,
  parseEntityRef,
  RELATION_HAS_MEMBER,
  RELATION_MEMBER_OF,
} from '@backstage/catalog-model';
import {
  catalogProcessingExtensionPoint,
  processingResult,
} from '@backstage/plugin-catalog-node';

/** On your own platform, the guest is in every group, and so sees and may do what its owners would. */
export default createBackendModule({
  pluginId: 'catalog',
  moduleId: 'guest-teams',
  register(env) {
    env.registerInit({
      deps: {
        catalog: catalogProcessingExtensionPoint,
        config: coreServices.rootConfig,
      },
      async init({ catalog, config }) {
        if (!config.getOptionalBoolean('demo.guestOwnsAll')) return;
        const guest = parseEntityRef(
          config.getString('auth.providers.guest.userEntityRef'),
        );
        catalog.addProcessor({
          getProcessorName: () => 'guest-teams',
          async postProcessEntity(entity, _location, emit) {
            if (entity.kind !== 'Group') return entity;
            const group = getCompoundEntityRef(entity);
            for (const relation of [
              { source: guest, type: RELATION_MEMBER_OF, target: group },
              { source: group, type: RELATION_HAS_MEMBER, target: guest },
            ])
              emit(processingResult.relation(relation));
            return entity;
          },
        });
      },
    });
  },
});
