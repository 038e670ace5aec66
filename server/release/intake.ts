// The way into the vault. Nothing here returns a patient's value: an import gives back its mapping,
// and a census that is stored unread until census.ts releases it.
export { dropSchema, importSource } from '../vault/import/import-source';
export { writeSyntheticHospital } from '../vault/synthetic/write-hospital';
export {
  discardAbandonedUploads,
  discardUpload,
  receiveFile,
  uploadFolder,
} from '../vault/uploads';
