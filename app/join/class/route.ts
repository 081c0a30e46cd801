import { attempt } from "@/app/perform";
import { seeOther } from "@/app/responses";
import { classCodePath } from "@/core/study/class-code";

/** A wrong code leads back to the form by a redirect, so that reloading is not another guess. */
export async function POST(request: Request): Promise<Response> {
  const code = new URLSearchParams(await request.text()).get("code")?.slice(0, 40) ?? "";
  const found = await attempt("findClass", { code });
  const { path, why = "not-a-code" } = found.ok ? found.value : {};
  return seeOther(path ?? `${classCodePath}?${new URLSearchParams({ why, code })}`);
}
