export const cacheMethods = {};
