import { type IdParams, request } from "@/app/perform";

export async function GET(_: Request, { params }: IdParams): Promise<Response> {
  const picture = await request("readPicture", await params);
  if (!picture.ok) return new Response(picture.error, { status: 404 });
  const { type, bytes } = picture.value;
  return new Response(bytes, {
    headers: {
      "content-type": `image/${type}`,
      "cache-control": "private, max-age=86400, immutable",
    },
  });
}
