export { AdminDatasetLayout as default } from '@/components/catalogue/dataset-layout';
