export { Dictionary as default } from '@/components/catalogue/dictionary';
