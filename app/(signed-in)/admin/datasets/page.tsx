export { DatasetList as default } from '@/components/admin/dataset-list';
