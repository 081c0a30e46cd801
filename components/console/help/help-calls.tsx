"use client";

import type { ReactNode } from "react";
import { personName } from "@/components/console/person-name";
import { ActionButton, Form } from "@/components/ui/form";
import { Messages } from "@/components/ui/messages";
import { Section } from "@/components/ui/page";
import { limits } from "@/core/basics/limits";
import type { Outcome } from "@/core/basics/outcome";
import type { AccessRequest, Conversation } from "@/core/contract/monitor";

export interface HelpActions {
  reply(input: { participant: string; text?: string }): Promise<Outcome>;
  close(input: { call: string }): Promise<Outcome>;
  answer?(input: { key: string; approved: boolean }): Promise<Outcome>;
}

/** Each participant's open conversation with the researchers. Without `actions`, it can only be read. */
function HelpCalls({
  conversations,
  actions,
}: {
  conversations: Conversation[];
  actions?: HelpActions;
}): ReactNode {
  return conversations.map(({ person, messages }) => {
    const calls = messages.filter(({ byResearcher }) => !byResearcher);
    const name = personName(person);
    const roomId = calls.at(-1)?.roomId;
    return (
      <section key={person.id} aria-label={`Calls from ${name}`} className="space-y-2 py-3">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="words min-w-0 flex-1 basis-56 font-medium text-sm">{name}</h3>
          {roomId && (
            <a className="btn btn-small" href={`/console/discussions/${roomId}`}>
              Open the room
            </a>
          )}
          {actions && (
            <ActionButton
              className="btn btn-small"
              action={() => actions.close({ call: calls.at(-1)?.id ?? "" })}
            >
              Done
            </ActionButton>
          )}
        </div>
        <Messages
          messages={messages}
          nameOf={({ byResearcher, postSeq }) =>
            byResearcher ? "A researcher" : postSeq ? "Reported post" : "Call for help"
          }
          textOf={({ text, postSeq, roomId: where }) =>
            postSeq ? (
              <a className="link" href={`/console/discussions/${where}#post-${postSeq}`}>
                See the post
              </a>
            ) : (
              text || "No message"
            )
          }
        />
        {actions && (
          <Form
            secondary
            clears
            submit="Send"
            className="flex flex-wrap gap-2"
            action={({ text }) => actions.reply({ participant: person.id, text })}
          >
            <input
              name="text"
              required
              maxLength={limits.reasonChars}
              autoComplete="off"
              aria-label="Private reply"
              placeholder="Private reply"
              className="input flex-1 basis-48"
            />
          </Form>
        )}
      </section>
    );
  });
}

interface NeedsProps {
  conversations: Conversation[];
  requests: AccessRequest[];
  actions?: HelpActions;
}

/** A study's open conversations, and the browsers that ask to be let in. */
export function Needs({ conversations, requests, actions }: NeedsProps): ReactNode {
  const answer = actions?.answer;
  return (
    <div className="divide-y">
      <HelpCalls conversations={conversations} actions={actions} />
      {answer &&
        requests.map(({ key, code, person }) => (
          <div key={key} className="flex flex-wrap items-center gap-2 py-2 text-sm">
            <p className="words min-w-0 flex-1 basis-56">
              Another browser asks to carry on as {personName(person)}. Approve only if that person
              gives you the code <strong>{code}</strong>.
            </p>
            <ActionButton className="btn btn-small" action={() => answer({ key, approved: true })}>
              Approve
            </ActionButton>
            <ActionButton className="btn btn-small" action={() => answer({ key, approved: false })}>
              Refuse
            </ActionButton>
          </div>
        ))}
    </div>
  );
}

export function Attention(needs: NeedsProps): ReactNode {
  if (needs.conversations.length + needs.requests.length === 0) return null;
  return (
    <Section title="Needs you">
      <Needs {...needs} />
    </Section>
  );
}
