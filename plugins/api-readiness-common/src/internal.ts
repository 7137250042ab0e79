// For this project's own packages. Nothing here is promised to other programs.

export * from './annotations';
export * from './client';
export * from './diagnosisWording';
export * from './markdown';
export * from './permissions';
export * from './requestPolicy';
export * from './schemas/actor';
export * from './schemas/api';
export * from './deliveryWording';
export * from './schemas/delivery';
export * from './schemas/change';
export * from './schemas/diagnosis';
export * from './schemas/estate';
export * from './schemas/form';
export * from './schemas/history';
export * from './schemas/incident';
export * from './schemas/instance';
export * from './schemas/knowledge';
export * from './schemas/platform';
export * from './schemas/queries';
export * from './schemas/record';
export * from './schemas/request';
export * from './schemas/review';
export * from './schemas/step';
export * from './schemas/verdict';
export * from './wording';
