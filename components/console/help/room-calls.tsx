"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Outcome } from "@/core/basics/outcome";
import type { Conversation } from "@/core/contract/monitor";
import type { HelpActions } from "./help-calls";
import { Attention } from "./help-calls";

interface Props {
  load(): Promise<Outcome<Conversation[]>>;
  actions?: HelpActions;
}

/** The calls from a room's group, on its own page. They are not in the room's log, so they are fetched beside it. */
export function RoomCalls({ load, actions }: Props): ReactNode {
  const [conversations, setConversations] = useState<Conversation[]>([]);
  const look = useEffectEvent(async () => {
    const loaded = await load().catch(() => undefined);
    if (loaded?.ok) setConversations(loaded.value);
  });
  useEffect(() => {
    void look();
    const timer = setInterval(() => look(), 2_500);
    return () => clearInterval(timer);
  }, []);
  return <Attention conversations={conversations} requests={[]} actions={actions} />;
}
