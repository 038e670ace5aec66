// As with an import, nothing here returns a patient's value: only names from a database's
// catalogue, a mapping, and a census that is stored unread until census.ts releases it.
export { stateOfRows } from '../vault/attach/changes';
export { couldWrite, inspectSchema, inspectServer } from '../vault/attach/inspect';
export { sealPassword } from '../vault/attach/password';
export { surveySchema, type SchemaRequest } from '../vault/attach/survey';
