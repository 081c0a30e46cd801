import {
  Bot,
  Compass,
  FileText,
  Heart,
  Lightbulb,
  type LucideIcon,
  Megaphone,
  ShieldAlert,
  Sun,
} from "lucide-react";
import type { ReactNode } from "react";

const hatIcons: Record<string, LucideIcon> = {
  blue: Compass,
  white: FileText,
  red: Heart,
  black: ShieldAlert,
  yellow: Sun,
  green: Lightbulb,
};

export function agentColour(agent: string): string {
  return Object.hasOwn(hatIcons, agent) ? `var(--color-hat-${agent})` : "var(--color-accent)";
}

const frame = "flex size-8 shrink-0 items-center justify-center rounded-lg";

export function AgentAvatar({ agent }: { agent?: string }): ReactNode {
  const Icon =
    agent === undefined
      ? Megaphone
      : Object.hasOwn(hatIcons, agent)
        ? (hatIcons[agent] as LucideIcon)
        : Bot;
  return (
    <span className={`${frame} bg-sunken`} style={{ color: agentColour(agent ?? "") }}>
      <Icon className="size-4" />
    </span>
  );
}

export function PersonAvatar({ name, place }: { name: string; place: number }): ReactNode {
  // Steps of the golden angle keep neighbours' colours far apart.
  const background = `oklch(0.48 0.11 ${(200 + place * 137.5) % 360})`;
  return (
    <span
      aria-hidden="true"
      className={`${frame} font-semibold text-sm text-white`}
      style={{ background }}
    >
      {name.charAt(0)}
    </span>
  );
}
