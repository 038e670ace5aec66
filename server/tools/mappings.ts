export const mappingTools = {};
