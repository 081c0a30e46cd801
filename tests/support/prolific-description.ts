import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";

/** Where each request and each successful answer differs from Prolific's OpenAPI file. */
export function differencesFrom(file, traffic) {
  const { paths, components } = parse(readFileSync(file, "utf8"), { maxAliasCount: -1 });
  const differs = (content, value) => {
    const { schema } = content?.["application/json"] ?? {};
    if (!schema) return [];
    const whole = JSON.stringify({ ...schema, $defs: components.schemas }).replaceAll(
      "#/components/schemas/",
      "#/$defs/",
    );
    return z.fromJSONSchema(JSON.parse(whole)).safeParse(value).error?.message ?? [];
  };
  return traffic
    .filter(({ status }) => status < 300)
    .flatMap(({ route, query, body, status, reply }) => {
      const [method, path] = route.split(" ");
      const described = paths[`/api/v1${path}`]?.[method.toLowerCase()];
      if (!described?.responses[status]) return `${route} does not answer ${status}`;
      return [
        query.filter((name) => !described.parameters.some((each) => each.name === name)),
        differs(described.requestBody?.content, body),
        differs(described.responses[status].content, reply),
      ]
        .flat()
        .map((difference) => `${route}: ${difference}`);
    });
}
