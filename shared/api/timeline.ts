export const timelineMethods = {};
