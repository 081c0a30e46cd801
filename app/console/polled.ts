import { attempt } from "@/app/perform";

/** Every console page asks for these often. As server actions, they would wait behind any long one that the page has begun. */
export async function polled(name: "listNeeds" | "listFlags"): Promise<Response> {
  const list = await attempt(name, {});
  if (!list.ok) return new Response(null, { status: 404 });
  return Response.json(list.value, { headers: { "cache-control": "no-store" } });
}
