export const compactionMethods = {};
