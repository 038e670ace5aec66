export { Account as default } from '@/components/account/account';
