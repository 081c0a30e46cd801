"use client";

import { FlaskConical, MessagesSquare, QrCode } from "lucide-react";
import Link from "next/link";
import type { MouseEvent, ReactNode } from "react";

/** The form for a discussion is on the same page and may be in view, so scrolling to it would show nothing. */
function askQuestion(click: MouseEvent): void {
  click.preventDefault();
  document.getElementById("new-discussion")?.focus();
}

const starts = [
  {
    title: "Hold a discussion",
    about: "One group and one question. You get a link to share.",
    href: "#new-discussion",
    onClick: askQuestion,
    Icon: MessagesSquare,
  },
  {
    title: "Run a class",
    about: "A roomful of phones, in small groups. You get a code for the projector.",
    href: "/console/class",
    Icon: QrCode,
  },
  {
    title: "Design a study",
    about: "Consent, conditions and surveys. You get a dataset to publish.",
    href: "/console/studies#new-study",
    Icon: FlaskConical,
  },
];

/** The three things for which people come to the console. */
export function Starts(): ReactNode {
  return (
    <ul aria-label="Ways to start" className="grid gap-3 sm:grid-cols-3">
      {starts.map(({ title, about, href, onClick, Icon }) => (
        <li key={title}>
          <Link
            href={href}
            onClick={onClick}
            prefetch={false}
            className="card flex h-full gap-3 hover:border-accent"
          >
            <span className="grid size-10 shrink-0 place-items-center rounded-lg bg-tint text-accent">
              <Icon className="size-5" />
            </span>
            <span className="min-w-0">
              <span className="block font-semibold">{title}</span>
              <span className="hint block">{about}</span>
            </span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
