export { DatasetPage as default } from '@/components/admin/dataset-page';
