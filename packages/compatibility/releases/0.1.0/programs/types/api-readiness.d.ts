export function main(): Promise<void>;
export {};
