import { download } from '@/server/http/downloads';

type Context = { params: Promise<{ id: string; file: string }> };

export async function GET(request: Request, { params }: Context) {
  return download(request, { of: 'study', ...(await params) });
}
