export const harmoniseTools = {};
