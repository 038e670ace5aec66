export { AuditLog as default } from '@/components/admin/audit-log';
