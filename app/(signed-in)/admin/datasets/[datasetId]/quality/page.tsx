export { Quality as default } from '@/components/catalogue/quality';
