export { GrantedDatasetLayout as default } from '@/components/catalogue/dataset-layout';
