export const attachmentTools = {};
