import Link from "next/link";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { publishedKinds } from "@/core/contract/publishing";

interface Query {
  search: string;
  kind?: string;
  marked?: string;
  page: number;
}

export function Search({ search, kind, marked }: Query): ReactNode {
  return (
    <form className="grid items-end gap-2 sm:grid-cols-[1fr_1fr_1fr_auto]">
      <Field label="Search for">
        <input
          type="search"
          name="search"
          defaultValue={search}
          maxLength={200}
          className="input"
        />
      </Field>
      <Field label="In">
        <select name="kind" defaultValue={kind} className="input">
          <option value="">Everything</option>
          {Object.entries(publishedKinds).map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      <Field label="Showing">
        <select name="marked" defaultValue={marked} className="input">
          <option value="">All texts</option>
          <option value="doubtful">Those that may be personal</option>
          <option value="masked">Those with masks</option>
        </select>
      </Field>
      <button type="submit" className="btn">
        Search
      </button>
    </form>
  );
}

export function Pages({
  query,
  total,
  pages,
}: {
  query: Query;
  total: number;
  pages: number;
}): ReactNode {
  const to = (page: number, label: string): ReactNode =>
    page >= 0 &&
    page < pages && (
      <Link prefetch={false} className="btn btn-small" href={{ query: { ...query, page } }}>
        {label}
      </Link>
    );
  return (
    <nav aria-label="Pages" className="flex flex-wrap items-center gap-2">
      <span className="hint flex-1">
        Texts: {total}.{pages > 1 && ` Page ${query.page + 1} of ${pages}.`}
      </span>
      {to(Math.min(query.page, pages) - 1, "Previous")}
      {to(query.page + 1, "Next")}
    </nav>
  );
}
