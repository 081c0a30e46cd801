import { attempt } from "@/app/perform";

/** Every console page asks this often. As a server action, it would wait behind any long one that the page has begun. */
export async function GET(): Promise<Response> {
  const needs = await attempt("listNeeds", {});
  if (!needs.ok) return new Response(null, { status: 404 });
  return Response.json(needs.value, { headers: { "cache-control": "no-store" } });
}
