export const demoMethods = {};
