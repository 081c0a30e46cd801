"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";

type Links = [href: string, title: string][];

export function Tabs({ label, links }: { label: string; links: Links }): ReactNode {
  const path = usePathname();
  const current = links
    .map(([href]) => href)
    // A dataset may be a discussion's or a study's, so its pages are under neither.
    .filter((href) => path.startsWith(href) && !path.startsWith("/console/datasets/"))
    .sort((a, b) => b.length - a.length)[0];
  return (
    <nav aria-label={label} className="flex flex-wrap gap-1 print:hidden">
      {links.map(([href, title]) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={href === current ? "page" : undefined}
          className="btn btn-quiet px-2.5 aria-[current]:bg-tint aria-[current]:text-accent"
        >
          {title}
        </Link>
      ))}
    </nav>
  );
}

/** A few tabs, and More, which leads to the first of the rest and shows the others below. Their addresses all begin with its own. */
export function TabsWithMore({
  label,
  main,
  rest,
}: {
  label: string;
  main: Links;
  rest: Links;
}): ReactNode {
  const path = usePathname();
  return (
    <>
      <Tabs label={label} links={[...main, [rest[0]?.[0] ?? "", "More"]]} />
      {!main.some(([href]) => path.startsWith(href)) && (
        <div className="border-t pt-3">
          <Tabs label="More" links={rest} />
        </div>
      )}
    </>
  );
}

export function Nav({ name, admin }: { name: string; admin: boolean }): ReactNode {
  const links: Links = [
    ["/console", "Home"],
    ["/console/studies", "Studies"],
    ["/console/facilitators", "Facilitators"],
    ["/console/models", "Models"],
  ];
  if (admin) links.push(["/console/people", "People"], ["/console/slack", "Slack"]);
  return (
    <header className="border-b bg-surface print:hidden">
      <div className="mx-auto flex max-w-6xl flex-wrap items-center gap-x-6 gap-y-1 px-3 py-2 sm:px-6">
        <Logo />
        <Link
          href="/console/account"
          prefetch={false}
          className="btn btn-quiet ms-auto max-w-40 sm:order-last"
        >
          <span className="truncate">{name}</span>
        </Link>
        <Tabs label="Console" links={links} />
      </div>
    </header>
  );
}
