import { upload } from '@/server/http/upload';

export async function PUT(request: Request, { params }: { params: Promise<{ id: string }> }) {
  return upload(request, (await params).id);
}
