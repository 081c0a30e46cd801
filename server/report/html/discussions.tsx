import type { ReactNode } from "react";
import { decisionOf } from "../compose";
import type { RoomRecord } from "../gather";
import { usePage } from "./context";
import { Label } from "./option";

function Ballots({ yes, returned, named }: NonNullable<RoomRecord["ballots"]>): ReactNode {
  const { say, list } = usePage();
  const answers = named.map(({ text, count }) => say("ballots.answer", { text, count }));
  return (
    <p className="soft">
      {say("ballots.count", { yes, returned })}{" "}
      {answers.length > 0 && say("ballots.named", { answers: list(answers) })}
    </p>
  );
}

function Row({ room }: { room: RoomRecord }): ReactNode {
  const { say, shows, inConsole } = usePage();
  const { id, ending, round = 1, condition, confirmed, ballots } = room;
  const decision = decisionOf(room);
  const List = decision[0]?.place ? "ol" : "ul";
  const group = say("group", { number: room.group });
  const about = [
    say("people", { count: room.seats.length }),
    shows.rounds && say("round", { number: round }),
    shows.conditions && condition,
  ];
  return (
    <tr>
      <th scope="row">
        {inConsole ? <a href={`/console/discussions/${id}`}>{group}</a> : group}{" "}
        <span className="soft">{about.filter(Boolean).join(" · ")}</span>
      </th>
      <td>
        {decision.length === 0 ? (
          <span className={`tag ${ending}`}>{say(`endings.${ending}`)}</span>
        ) : (
          <List className={decision.length === 1 ? "single" : undefined}>
            {decision.map((item) => (
              <li key={item.id}>
                <Label text={item.label} />
              </li>
            ))}
          </List>
        )}{" "}
        {confirmed && <span className="soft">{say("confirmed", confirmed)}</span>}
        {ballots && (ending !== "failed" || ballots.returned > 0) && <Ballots {...ballots} />}
      </td>
    </tr>
  );
}

export function Discussions({ rooms }: { rooms: RoomRecord[] }): ReactNode {
  const { say, inTurns } = usePage();
  return (
    <>
      <h3>{say("table.title")}</h3>
      <table>
        <thead>
          <tr>
            <th scope="col">{say("table.group")}</th>
            <th scope="col">{say("table.outcome")}</th>
          </tr>
        </thead>
        <tbody>
          {inTurns(rooms, (room) => (
            <Row key={room.id} room={room} />
          ))}
        </tbody>
      </table>
    </>
  );
}
