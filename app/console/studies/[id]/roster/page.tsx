import type { ReactNode } from "react";
import { bindAction } from "@/app/bind-action";
import type { IdParams } from "@/app/perform";
import { load } from "@/app/perform";
import { ActionButton, Form } from "@/components/ui/form";
import { Empty, Section } from "@/components/ui/page";
import { printedCode } from "@/core/basics/text";

export default async function Roster({ params }: IdParams): Promise<ReactNode> {
  const { id: study } = await params;
  const { seats } = await load("readSeatCards", { study });
  return (
    <Section
      title="Lab seats"
      hint="A corrected seat keeps its code. A seat that has been used cannot be removed."
    >
      {seats.length === 0 && <Empty>There are no seats. Add some on the overview.</Empty>}
      <ul className="divide-y">
        {seats.map(({ id: seat, seatCode, name, outsideId, note, taken }) => (
          <li key={seat} className="flex flex-wrap items-center gap-2 py-2">
            <span className="w-24 font-mono text-sm">{printedCode(seatCode)}</span>
            <Form
              secondary
              submit="Save"
              className="flex min-w-0 flex-1 basis-64 flex-wrap items-center gap-2"
              action={bindAction("correctSeat", { study, seat })}
            >
              <input
                name="name"
                defaultValue={name}
                aria-label="Name"
                placeholder="Name"
                className="input flex-1 basis-40"
              />
              <input
                name="outsideId"
                defaultValue={outsideId}
                aria-label="Id"
                placeholder={note ?? "Id"}
                className="input flex-1 basis-32"
              />
            </Form>
            {taken ? (
              <span className="tag">Used</span>
            ) : (
              <ActionButton
                className="btn btn-danger"
                confirm={`Remove the seat ${name ?? printedCode(seatCode)}? Its card will stop working.`}
                action={bindAction("removeSeats", { study, seat })}
              >
                Remove
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
      {seats.some(({ taken }) => !taken) && (
        <div className="flex flex-wrap gap-2">
          <ActionButton
            className="btn btn-danger"
            confirm="Remove every seat that has not been used? Their cards will stop working."
            action={bindAction("removeSeats", { study })}
          >
            Remove all unused seats
          </ActionButton>
        </div>
      )}
    </Section>
  );
}
