export const catalogueTools = {};
