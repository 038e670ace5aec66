export { MappingPage as default } from '@/components/mapping/mapping-page';
