export const memoryMethods = {};
