// Files go in this way, and nothing of them comes back.
export { checkUpload, receiveFile } from '../vault/uploads';
