// Parts go between the vault's database and its threads, and nothing of them comes back.
export { helpOtherWorkers } from '../vault/sharing/help';
