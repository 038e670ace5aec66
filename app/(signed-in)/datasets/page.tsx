export { GrantedList as default } from '@/components/catalogue/granted-list';
