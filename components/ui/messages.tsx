import type { ReactNode } from "react";
import type { HelpMessage } from "@/core/contract/screens";
/** A conversation between a participant and the researchers, as either side sees it. */
export function Messages({
  messages,
  nameOf,
  textOf,
}: {
  messages: HelpMessage[];
  nameOf(message: HelpMessage): string;
  textOf(message: HelpMessage): ReactNode;
}): ReactNode {
  return (
    <ol aria-live="polite" className="space-y-1.5 text-sm empty:hidden">
      {messages.map((message) => (
        <li
          key={message.id}
          className={`words whitespace-pre-line rounded-lg px-3 py-1.5 ${message.byResearcher ? "bg-tint" : "bg-sunken"}`}
        >
          <span className="block font-medium text-soft text-xs">{nameOf(message)}</span>
          <span dir="auto">{textOf(message)}</span>
        </li>
      ))}
    </ol>
  );
}
