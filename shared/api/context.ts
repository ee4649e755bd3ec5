export const contextMethods = {};
